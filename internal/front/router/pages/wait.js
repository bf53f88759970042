(async () => {
  const headers = { "X-Preview-Wait": document.querySelector("main").dataset.state };
  const answer = await fetch(location.href, { headers, cache: "no-store" }).catch(() => null);
  if (answer && answer.status === 204) return location.reload();
  const reloadWhenSeen = () => (document.hidden ? setTimeout(reloadWhenSeen, 1000) : location.reload());
  setTimeout(reloadWhenSeen, 2000);
})();
