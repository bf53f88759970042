const { breads } = await (await fetch("/api/breads")).json();
document.querySelector("#breads").textContent = `Breads of the first edition: ${breads.join(", ")}`;
