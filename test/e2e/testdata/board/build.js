// Names the style sheet after its content, so that browsers may keep it for ever.
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";

const styles = readFileSync("styles/site.css");
const name = `site-${createHash("sha256").update(styles).digest("hex").slice(0, 8)}.css`;
mkdirSync("dist", { recursive: true });
writeFileSync(`dist/${name}`, styles);
writeFileSync("manifest.json", JSON.stringify({ styles: `/assets/${name}` }));
