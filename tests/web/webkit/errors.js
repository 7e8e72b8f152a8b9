// WebDriver cannot read a browser's console, nor run a script before the page's own. So the browser
// reaches the site through a proxy, which puts a few lines before that script to report its errors.
import { once } from "node:events";
import { createServer, request } from "node:http";
import { pipeline } from "node:stream";
import { text } from "node:stream/consumers";

/** Runs in the page. */
function reportErrors() {
  const report = (what) => navigator.sendBeacon("/errors", what);
  addEventListener("error", (event) => report(`${event.message}\n${event.error?.stack}`));
  addEventListener("unhandledrejection", ({ reason }) => report(`${reason}\n${reason?.stack}`));
  addEventListener("securitypolicyviolation", (event) => report(event.violatedDirective));
  console.error = (...words) => report(words.join(" "));
}

/** Gives the `url` to visit, and the list of `errors` as it grows. The caller must `close` it. */
export async function watchForErrors(serverUrl) {
  const errors = [];
  const proxy = createServer(async (asked, answer) => {
    if (asked.url === "/errors") {
      errors.push(await text(asked));
      return answer.end();
    }
    if (/^\/web\/\w+\/main\.js$/.test(asked.url)) {
      const script = await (await fetch(serverUrl + asked.url)).text();
      answer.setHeader("Content-Type", "text/javascript; charset=utf-8");
      return answer.end(`(${reportErrors})();\n${script}`);
    }
    const onward = request(serverUrl + asked.url, { method: asked.method, headers: asked.headers });
    onward.on("response", (reply) => {
      answer.writeHead(reply.statusCode, reply.headers).flushHeaders();
      pipeline(reply, answer, () => undefined);
    });
    asked.pipe(onward).on("error", () => answer.destroy());
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${proxy.address().port}`,
    errors,
    close() {
      proxy.close();
      proxy.closeAllConnections();
    },
  };
}
