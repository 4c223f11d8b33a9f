"""Makes the files that matter only once the site is on a web host."""

import hashlib
from collections.abc import Mapping
from html import escape
from urllib.parse import quote

from msgspec import json

from atlas.draw.style import colours
from atlas.views import urls
from atlas.views.page_records import SiteContext
from atlas.views.site import asset_paths
from atlas.views.site.assets import ICON_PX
from atlas.views.site.page_renderer import PageRenderer

_SITEMAP_LIMIT = 50_000  # addresses in one file, by the sitemaps.org protocol


def hosting_files(frame: SiteContext, site: Mapping[str, bytes]) -> asset_paths.Files:
    """Returns the files that list all the others."""
    files = {"sw.js": _service_worker(frame, site)}
    files[".nojekyll"] = b""  # else GitHub Pages drops every file whose name starts with an underscore
    if frame.settings.site_url and not frame.referee:
        files |= _sitemaps(frame.settings.site_url, site)
    return files


def not_found_page(frame: SiteContext) -> bytes:
    return _error_page(frame, urls.NOT_FOUND, "missing")


def unsaved_page(frame: SiteContext) -> bytes:
    """Returns what the saved atlas shows for a download when there is no network."""
    return _error_page(frame, urls.UNSAVED, "unsaved")


def _error_page(frame: SiteContext, path: str, table: str) -> bytes:
    """Returns a page that is shown at whatever address was asked for, so it can load nothing by a relative path."""
    renderer = PageRenderer(frame, path)
    said, palettes = renderer.words.table(table), {name: colours(frame.theme, name) for name in ("light", "dark")}
    return renderer.render("not-found", said["title"], said["text"], code=said["code"], palettes=palettes)


def app_manifest(frame: SiteContext) -> bytes:
    """Lets a phone put the atlas on its home screen."""
    paper = colours(frame.theme, "dark")["paper"]
    return json.encode(
        {
            "name": frame.name,
            "start_url": urls.path(urls.HOME),
            "display": "standalone",
            "background_color": paper,
            "theme_color": paper,
            "icons": [{"src": asset_paths.ICON, "sizes": f"{ICON_PX}x{ICON_PX}", "type": "image/png"}],
        }
    )


def _service_worker(frame: SiteContext, site: Mapping[str, bytes]) -> bytes:
    checksums = {quote(path): hashlib.sha256(site[path]).hexdigest()[:16] for path in sorted(site)}
    return b"const FILES = %b;\n%b" % (json.encode(checksums), frame.theme.files("site")["sw.js"].read_bytes())


def _sitemaps(site_url: str, site: Mapping[str, bytes]) -> asset_paths.Files:
    """Returns one sitemap, or for a vast atlas an index of several."""

    def listing(root: str, entry: str, names: list[str]) -> bytes:
        entries = "".join(f"<{entry}><loc>{escape(site_url + quote(name))}</loc></{entry}>\n" for name in names)
        opening = (
            f'<?xml version="1.0" encoding="UTF-8"?>\n<{root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">'
        )
        return f"{opening}\n{entries}</{root}>\n".encode()

    pages = sorted(path for path in site if path.endswith(".html") and path not in urls.ERROR_PAGES)
    if len(pages) <= _SITEMAP_LIMIT:
        return {"sitemap.xml": listing("urlset", "url", pages)}
    parts = {
        f"sitemap-{number}.xml": listing("urlset", "url", pages[start : start + _SITEMAP_LIMIT])
        for number, start in enumerate(range(0, len(pages), _SITEMAP_LIMIT), 1)
    }
    return parts | {"sitemap.xml": listing("sitemapindex", "sitemap", list(parts))}
