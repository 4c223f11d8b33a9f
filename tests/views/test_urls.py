import posixpath
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from atlas.model.notes import Address, Article
from atlas.views import urls

ADDRESSES = {
    "index.html": urls.HOME,
    "reach/index.html": Address("sector", "reach"),
    "reach/A.html": Address("subsector", "reach", "A"),
    "reach/0116.html": Address("system", "reach", "0116"),
    "reach-far/0116.html": Address("system", "reach-far", "0116"),
    "pages/the-war.html": Address("page", "", "the-war"),
}


def test_pages_live_where_the_manual_says():
    assert {urls.path(address): address for address in ADDRESSES.values()} == ADDRESSES


@pytest.mark.parametrize("here", ADDRESSES)
def test_a_link_is_relative_and_leads_to_its_page(here):
    for path, address in ADDRESSES.items():
        assert posixpath.normpath(posixpath.join(posixpath.dirname(here), urls.SiteUrls(here).link(address))) == path


@given(st.sets(st.text(min_size=1, max_size=6) | st.sampled_from(["Im", "IM", "im", "con", "..", "a/b", "é" * 200])))
def test_any_polity_codes_get_distinct_safe_files_and_anchors(codes):
    addresses = [Address("polity", "", code) for code in codes]
    assert len({urls.path(address).casefold() for address in addresses}) == len(codes)
    assert len(set(map(urls.anchor, addresses))) == len(codes)
    for address in addresses:
        assert re.fullmatch(r"polities/(?!con\.)[a-z0-9_-]{1,80}\.html", urls.path(address))


def test_an_article_gets_real_links_in_the_site_and_placeholders_in_the_book():
    article = Article(
        about=urls.HOME, html='<h2>Hi</h2><a href="atlas:system/reach/0116">x</a><img src="picture:ab12.png"><hr>'
    )
    assert urls.SiteUrls("pages/x.html").article(article) == (
        '<h2>Hi</h2><a href="../reach/0116.html">x</a><img src="../pictures/ab12.png"><hr>'
    )
    assert urls.BookUrls().article(article, top_heading=4) == (
        '<h4>Hi</h4><a href="xref:system-reach-0116">x</a><img src="picture:ab12.png"><hr>'
    )


def test_a_link_to_a_polity_with_an_odd_code_finds_its_page():
    article = Article(about=urls.HOME, html='<a href="atlas:polity//A&amp;/b">x</a>')
    assert urls.path(Address("polity", "", "A&/b")) in urls.SiteUrls("index.html").article(article)
