// Added to each page by `atlas serve`: reloads it after a build, and shows the errors of one that failed.
(() => {
  const build = document.currentScript.dataset.build;
  const panel = document.createElement("pre");
  panel.id = "atlas-errors";
  panel.setAttribute("role", "alert");
  panel.style.cssText = `position: fixed; inset: auto 0 0; z-index: 9999; max-height: 60vh; margin: 0; padding: 1.2em;
    overflow: auto; white-space: pre-wrap; font: 15px/1.5 monospace; color: #fff; background: #8b1a1a`;

  const pause = () => new Promise((resolve) => setTimeout(resolve, 500));

  async function follow() {
    let seen = "";
    for (;;) {
      // A browser allows six connections to one server, so tabs in the background must not hold one each.
      const response = document.hidden ? null : await fetch(`/-/news?${seen}`).catch(() => null);
      if (!response?.ok) {
        await pause();
        continue;
      }
      const news = await response.json();
      if (news.build !== build) return location.reload();
      seen = news.event;
      panel.textContent = news.errors.join("\n\n");
      if (news.errors.length) document.body.append(panel);
      else panel.remove();
    }
  }

  follow();
})();
