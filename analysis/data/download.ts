import { EnvHttpProxyAgent, fetch } from "undici";
import { isReportError, ReportError } from "../core/errors.ts";
import type { Limits } from "./options.ts";
import { checkSize, isZip } from "./zip.ts";

const RETRY = "Nothing was kept. Check the connection and the address, and try again.";

interface Route {
  agent: EnvHttpProxyAgent;
  /** The variables that name a proxy. Messages give these, since their values may hold a password. */
  variables: string[];
}

/** As curl reads it: in lower case first, and with `http://` understood. */
function proxyIn(upperCase: string): { variable: string; address: string } | null {
  const variable = [upperCase.toLowerCase(), upperCase].find((name) => process.env[name]?.trim());
  if (!variable) return null;
  const given = (process.env[variable] as string).trim();
  const address = given.includes("://") ? given : `http://${given}`;
  if (!URL.canParse(address) || !/^https?:/i.test(address)) {
    throw new ReportError({
      message: `${variable} is not the address of an HTTP proxy.`,
      hint: "Write it as http://HOST:PORT or http://USER:PASSWORD@HOST:PORT, or unset it.",
    });
  }
  return { variable, address };
}

/** The way out that `HTTPS_PROXY`, `HTTP_PROXY` and `NO_PROXY` give. The caller destroys the agent. */
function openRoute(): Route {
  const [https, http] = ["HTTPS_PROXY", "HTTP_PROXY"].map(proxyIn);
  return {
    agent: new EnvHttpProxyAgent({ httpsProxy: https?.address ?? "", httpProxy: http?.address ?? "" }),
    variables: [https, http].flatMap((proxy) => proxy?.variable ?? []),
  };
}

/** Fetch wraps what really went wrong in errors that say only that it failed. */
function reasonOf(error: NodeJS.ErrnoException): string {
  return error.cause instanceof Error ? reasonOf(error.cause) : error.message || String(error.code);
}

/** The zip at an address, whole and in memory. Redirects are followed, and the environment's proxy is used. */
export async function downloadZip(url: string, limits: Limits, timeoutSeconds: number): Promise<Buffer> {
  const refuse = (message: string, hint = RETRY): ReportError => new ReportError({ file: url, message, hint });
  const { agent, variables } = openRoute();
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), Math.min(timeoutSeconds * 1000, 2 ** 31 - 1));
  const chunks: Uint8Array[] = [];
  let received = 0;
  try {
    const response = await fetch(url, { signal: abort.signal, dispatcher: agent });
    if (!response.ok) throw refuse(`The server answered ${`${response.status} ${response.statusText}`.trim()}.`);
    if (url.startsWith("https:") && !response.url.startsWith("https:")) {
      throw refuse(`The server redirected to an unencrypted address, ${response.url}.`);
    }
    checkSize(url, Number(response.headers.get("content-length")), limits);
    const reader = response.body?.getReader();
    for (let part = await reader?.read(); part && !part.done; part = await reader?.read()) {
      chunks.push(part.value);
      received += part.value.length;
      checkSize(url, received, limits);
    }
  } catch (error) {
    if (isReportError(error)) throw error;
    if (abort.signal.aborted) {
      throw refuse(`The download timed out after ${timeoutSeconds} s.`, "Try again, or allow longer with --timeout.");
    }
    const reason = reasonOf(error as Error);
    throw refuse(
      received > 0
        ? `The download was cut short after ${received} bytes (${reason}).`
        : `The download failed (${reason}).`,
      variables.length > 0 ? `${RETRY} Check the proxy in ${variables.join(" and ")} too.` : RETRY,
    );
  } finally {
    clearTimeout(timer);
    // Closes the connection where a refusal left the body unread.
    abort.abort();
    await agent.destroy();
  }

  const body = Buffer.concat(chunks);
  if (isZip(body)) return body;
  const isPage = body.toString("utf8", 0, 1024).trimStart().startsWith("<");
  throw refuse(
    `The server sent ${isPage ? "an HTML page, perhaps of an error or a login," : "something else"} instead of a zip.`,
  );
}
