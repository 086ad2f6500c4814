/** The pages and paging under a path prefix, behind nginx. */

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { browserTests, button, eventually, holds, shows, tab } from "./harness.js";

const test = browserTests();

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await new Promise((closed) => server.close(closed));
  return port;
}

/** With a slash after the upstream's address, nginx strips the prefix. */
const behindNginx = (slash) => async (t, service) => {
  const [folder, port] = [mkdtempSync(join(tmpdir(), "nginx-")), await freePort()];
  const temporary = ["client_body", "proxy", "fastcgi", "scgi", "uwsgi"];
  const settings = `daemon off; master_process off; pid nginx.pid; events {}
    http {
      access_log off;
      ${temporary.map((kind) => `${kind}_temp_path temp;`).join(" ")}
      server {
        listen 127.0.0.1:${port};
        location / { return 404; }
        location /queens/ { proxy_pass ${service.origin}${slash}; proxy_buffering off; }
      }
    }`;
  writeFileSync(join(folder, "nginx.conf"), settings);
  const nginx = spawn("nginx", ["-p", folder, "-c", "nginx.conf", "-e", "stderr"], {
    env: { PATH: `${process.env.PATH}:/usr/sbin` },
    stdio: "inherit",
  });
  t.after(async () => {
    nginx.kill("SIGKILL");
    await once(nginx, "exit");
    rmSync(folder, { recursive: true });
  });
  const origin = `http://127.0.0.1:${port}`;
  const health = () => fetch(`${origin}/queens/healthz`).catch(() => undefined);
  await eventually(async () => (await health())?.status, 200);
  return { origin };
};

for (const [how, slash] of Object.entries({ stripped: "/", kept: "" })) {
  const options = { flags: ["--base-path", "/queens"], proxy: behindNginx(slash) };

  test(`everything works at /queens/ with the prefix ${how}`, options, async (page, { origin }) => {
    await page.goto("/queens/?n=8");
    await shows(page, "#commands", new RegExp(`curl '${origin}/queens/solutions/8`));
    await button(page, "Next").click();
    await eventually(() => page.url(), /\/queens\/\?.*from=/);

    await tab(page, "Play").click();
    await button(page, "New puzzle").click();
    await eventually(() => page.url(), /\/queens\/\?view=play.*given/);
    await tab(page, "Watch").click();
    await shows(page, "#commands", /\/queens\/trace\//);

    await tab(page, "API reference").click();
    await page.locator("#operations-Solutions-countSolutions .opblock-summary").click();
    await button(page, "Execute").click();
    await shows(page, ".live-responses-table", /"count": 92/);
    await holds(page, ".errors-wrapper", 0);

    let [next, boards] = ["/queens/solutions/8?limit=40", 0];
    while (next) {
      const answer = await (await fetch(origin + next)).json();
      [next, boards] = [answer.next, boards + answer.count];
    }
    assert.equal(boards, 92);
  });
}
