/** A class that shares one address opens the playground, behind the nginx file that is shipped. */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash, X509Certificate } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { launchChromium, PATIENCE_MS, serviceFor } from "./harness.js";
import { startNginx } from "./nginx.js";

const PUPILS = 30;
const SHIPPED = readFileSync(new URL("../../deploy/nginx/nqueens.conf", import.meta.url), "utf8");
/** What each view shows last. */
const LOADED = {
  browse: ["#range", "1 to 12"],
  play: ["#verdict-title", "92 ways to finish"],
  watch: ["#effort", "5,508"],
};

const folder = mkdtempSync(join(tmpdir(), "classroom-"));
const [certificate, key, log] = ["site.pem", "site.key", "log"].map((name) => join(folder, name));
let browser;

// Browsers speak HTTP/2 only over TLS, and cache nothing from a site that they don't trust.
before(async () => {
  const request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=127.0.0.1".split(" ");
  execFileSync("openssl", [...request, "-keyout", key, "-out", certificate], { stdio: "ignore" });
  const { publicKey } = new X509Certificate(readFileSync(certificate));
  const digest = createHash("sha256").update(publicKey.export({ type: "spki", format: "der" }));
  const trusted = digest.digest("base64");
  browser = await launchChromium(`--ignore-certificate-errors-spki-list=${trusted}`);
});
after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

/** Fills in the addresses and the certificate, as an operator would, and changes nothing else. */
async function shippedNginx(t, scheme, replicas) {
  const hosts = replicas.map(({ origin }) => new URL(origin).host);
  const withTls = SHIPPED.replace(/listen 80;|# (?=listen|ssl_|http2_)/g, "");
  const site = (address) =>
    `log_format brief '$server_protocol $status $uri'; access_log ${log} brief;\n` +
    (scheme === "https" ? withTls : SHIPPED)
      .replace(/listen (80|443)/g, `listen ${address}`)
      .replace(/\S+\.pem/, certificate)
      .replace(/\S+\.key/, key)
      .replace(/127\.0\.0\.1:808([12]) /g, (_, number) => `${hosts[number - 1]} `);
  rmSync(log, { force: true });
  return `${scheme}://${await startNginx(t, site)}`;
}

const logged = () => readFileSync(log, "utf8").split("\n").slice(0, -1);

async function visit(page, url) {
  const [selector, hasText] = LOADED[new URL(url).searchParams.get("view")];
  const timeout = 4 * PATIENCE_MS;
  await page.goto(url, { timeout });
  await page.locator(selector, { hasText }).first().waitFor({ timeout });
}

for (const [scheme, protocol] of Object.entries({ http: "HTTP/1.1", https: "HTTP/2.0" })) {
  test(`${PUPILS} first visits at once all load in ${protocol}`, async (t) => {
    const origin = await shippedNginx(t, scheme, [await serviceFor(t), await serviceFor(t)]);
    const urls = Object.keys(LOADED).map((view) => `${origin}/?view=${view}`);
    // Each page has a cache and connections of its own.
    const pages = await Promise.all(Array.from({ length: PUPILS }, () => browser.newPage()));
    t.after(() => Promise.all(pages.map((page) => page.close())));
    await Promise.all(pages.map((page, pupil) => visit(page, urls[pupil % urls.length])));
    assert.deepEqual(logged().filter((line) => !line.startsWith(`${protocol} 200 `)), []);
    t.diagnostic(`${logged().length} requests in all`);

    for (const [pupil, url] of urls.entries()) {
      const before = logged().length;
      await pages[pupil].goto("about:blank");
      await visit(pages[pupil], url);
      const again = logged().slice(before);
      t.diagnostic(`a second visit to ${new URL(url).search}: ${again.join(", ")}`);
      assert.ok(again.length >= 1 && again.length <= 5, `${again}`);
    }
  });
}

// Browsers on one machine take turns at its cores, so they never quite ask at once.
test(`what counts against the limits passes ${PUPILS} times at one instant`, async (t) => {
  const origin = await shippedNginx(t, "http", [await serviceFor(t), await serviceFor(t)]);
  const paths = ["/", "/limits", "/check/8", "/count/8", "/hints/8"];
  const statusOf = async (path) => (await fetch(origin + path)).status;
  const asked = paths.flatMap((path) => Array(PUPILS).fill(path));
  assert.deepEqual(new Set(await Promise.all(asked.map(statusOf))), new Set([200]));
});

test("a visit loads while a replica runs another release", async (t) => {
  const service = await serviceFor(t);
  let refused = 0;
  const other = createServer((request, response) => {
    if (!request.url.startsWith("/assets/")) return response.destroy();
    refused++;
    response.writeHead(404).end();
  });
  await once(other.listen(0, "127.0.0.1"), "listening");
  t.after(() => other.close().closeAllConnections());
  const replicas = [service, { origin: `http://127.0.0.1:${other.address().port}` }];
  const page = await browser.newPage();
  t.after(() => page.close());
  await visit(page, `${await shippedNginx(t, "http", replicas)}/?view=browse`);
  assert.ok(refused > 0);
});
