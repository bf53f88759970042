import express from "express";
import Redis from "ioredis";
import manifest from "./manifest.json" with { type: "json" };

const redis = new Redis(process.env.REDIS_URL);
const app = express().use(express.json(), express.urlencoded());

app.get("/api/messages", async (request, response) => response.json(await redis.lrange("messages", 0, -1)));
app.post("/api/messages", async (request, response) => response.json(await redis.rpush("messages", request.body.text)));

// The pages use the API at the same address as the browser does.
async function messages(options) {
  const reply = await fetch(`${process.env.APP_URL}/api/messages`, options);
  if (!reply.ok) throw new Error(`the API answered ${reply.status}`);
  return reply.json();
}

const escape = (text) => text.replace(/[<&]/g, (character) => `&#${character.charCodeAt(0)};`);

app.get("/", async (request, response) => {
  const items = (await messages()).map((text) => `<li>${escape(text)}</li>`);
  response.send(`<!doctype html>
<title>Board</title>
<link rel="stylesheet" href="${manifest.styles}">
<h1>The first edition</h1>
<ul>${items.join("")}</ul>
<form method="post" action="${process.env.APP_URL}/"><input name="text"><button>Post</button></form>`);
});

app.post("/", async (request, response) => {
  await messages({ method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(request.body) });
  response.redirect(303, process.env.APP_URL);
});

app.listen(3000);
