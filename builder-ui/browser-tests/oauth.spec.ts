import type { Page } from "@playwright/test";
import { text } from "node:stream/consumers";
import type { RequestListener } from "node:http";
import { itemsManifest, reply, urlOf } from "./apis";
import { LOGIN, test } from "./gitea";
import { expect, type Ide } from "./harness";

const SAVES_TOKENS = "Save each new refresh token to the config";

/** An API with a provider whose refresh tokens work only once, and whose access tokens expire at once. */
class Provider {
  issued = 0;
  refused = 0;
  consents = true;
  /** A refresh is answered once this has settled. Its token is spent before that. */
  held: Promise<unknown> = Promise.resolve();

  readonly listener: RequestListener = (request, response) => {
    const { pathname, searchParams: query } = urlOf(request);
    if (pathname === "/consent") {
      const answer = this.consents ? "code=granted" : "error=access_denied";
      response.writeHead(302, {
        location: `${query.get("redirect_uri")}?${answer}&state=${query.get("state")}`,
      });
      response.end();
    } else if (pathname === "/token") {
      void text(request).then(async (body) => {
        const form = new URLSearchParams(body);
        if (form.get("code") !== "granted" && form.get("refresh_token") !== `refresh-${this.issued}`) {
          this.refused++;
          return reply(response, { error: "invalid_grant" }, 400);
        }
        const next = ++this.issued;
        await this.held;
        reply(response, { access_token: `access-${next}`, refresh_token: `refresh-${next}`, expires_in: 0 });
      });
    } else {
      const signedIn = request.headers.authorization?.startsWith("Bearer access-");
      reply(response, signedIn ? [{ id: 1 }] : {}, signedIn ? 200 : 401);
    }
  };
}

interface Settings {
  url: string;
  path: string;
  tokenUrl: string;
  consentUrl: string;
  client: { id: string; secret: string };
}

async function buildFromForms(
  ide: Ide,
  { url, path, tokenUrl, consentUrl, client }: Settings,
): Promise<void> {
  await ide.startFrom("Blank");
  await ide.field("Connector name").fill(ide.name);
  await ide.button("Create").click();
  await ide.field("Base URL").fill(url);
  await ide.field("Path").fill(path);
  await ide.section("Authentication");
  await ide.choose("Sign in with", "OAuth 2.0");
  await ide.field("Token URL").fill(tokenUrl);
  await ide.field("Consent page").fill(consentUrl);
  const values = ide.page.getByRole("group", { name: "Your test values" });
  await values.getByLabel(/^Client ID/).fill(client.id);
  await values.getByLabel(/^Client secret/).fill(client.secret);
}

function settingsFor(url: string): Settings {
  const client = { id: "the-client", secret: "the-secret" };
  return { url, path: "/items", tokenUrl: `${url}/token`, consentUrl: `${url}/consent`, client };
}

const panel = (page: Page) => page.getByRole("group", { name: "Get a token" });

async function stored(ide: Ide): Promise<Record<string, string>> {
  return JSON.parse(await ide.onDisk("secrets/config.json")) as Record<string, string>;
}

for (const ticked of [false, true]) {
  test(`rotating OAuth from the forms reads three times, ${ticked ? "with" : "without"} the updater`, async ({
    ide,
    page,
    serve,
  }) => {
    const provider = new Provider();
    const url = await serve(provider.listener);
    await buildFromForms(ide, settingsFor(url));
    await page.getByLabel(SAVES_TOKENS).setChecked(ticked);
    await ide.button("Authorize").click();
    await expect(panel(page)).toContainText("Authorized.");

    for (let read = 0; read < 3; read++) await ide.read();

    expect(provider.refused).toBe(0);
    expect(provider.issued).toBeGreaterThanOrEqual(4);
    expect((await stored(ide)).refresh_token).toBe(`refresh-${provider.issued}`);
    expect(await page.content()).not.toMatch(/refresh-\d/);

    await ide.saved();
    await page.reload();
    await ide.section("Authentication");
    await expect(ide.field("Consent page")).toHaveText(`${url}/consent`);
    await ide.button(`Actions for ${ide.name}`).click();
    await page.getByText("Duplicate…").click();
    await expect(page.getByRole("dialog")).toContainText(
      ticked ? "which works only once" : "If that works only once",
    );
  });
}

test("a refusal shows in the IDE, and a second read waits for the first one's token", async ({
  ide,
  page,
  serve,
}) => {
  const provider = new Provider();
  await buildFromForms(ide, settingsFor(await serve(provider.listener)));
  provider.consents = false;
  await ide.button("Authorize").click();
  await expect(panel(page).getByRole("alert")).toContainText("The provider gave no code: access_denied.");
  provider.consents = true;
  await ide.button("Authorize").click();
  await expect(panel(page)).toContainText("Authorized.");

  let release = () => {};
  provider.held = new Promise<void>((resolve) => (release = resolve));
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect.poll(() => provider.issued).toBe(2);
  const second = page.waitForResponse("**/read");
  await page.keyboard.press("ControlOrMeta+Enter");
  await second;
  release();

  await expect(ide.outcome).toContainText("Complete");
  expect(provider.refused).toBe(0);
  expect((await stored(ide)).refresh_token).toBe(`refresh-${provider.issued}`);

  await ide.button("Make the connector save it").click();
  await expect(page.getByLabel(SAVES_TOKENS)).toBeChecked();
  await ide.read();
  await expect(ide.results).not.toContainText("would lose it");
  expect(provider.refused).toBe(0);
});

test("Authorize is for the open stream, and an updater that misses its input is mended", async ({
  ide,
  page,
  serve,
}) => {
  const provider = new Provider();
  const url = await serve(provider.listener);
  const stream = (name: string, more: string) => `
  - type: DeclarativeStream
    name: ${name}
    retriever:
      type: SimpleRetriever
      record_selector: {type: RecordSelector, extractor: {type: DpathExtractor, field_path: []}}
      requester:
        type: HttpRequester
        url: ${url}/items
        authenticator:
          type: OAuthAuthenticator
          token_refresh_endpoint: ${url}/token
          consent_url: ${url}/consent
          client_id: the-client
          client_secret: the-secret
          refresh_token: "{{ config['${name}_token'] }}"${more}`;
  const head = itemsManifest(url).split("\nstreams:")[0]?.replace("items", "first");
  const streams = stream("first", "") + stream("second", "\n          refresh_token_updater: {}");
  await ide.open(`${head}\nstreams:${streams}\n`, { first_token: "untouched" });
  await ide.button("second").click();
  await ide.section("Authentication");
  await ide.button("Use second_token").click();
  await ide.button("Authorize").click();
  await expect(panel(page)).toContainText("Authorized.");
  await ide.read();

  expect(await stored(ide)).toMatchObject({
    first_token: "untouched",
    second_token: `refresh-${provider.issued}`,
  });
  expect(await stored(ide)).not.toHaveProperty("credentials");
});

test("OAuth inside a custom authenticator can be authorized", async ({ ide, page, serve }) => {
  const url = await serve(new Provider().listener);
  await ide.open(`streams:
  - type: DeclarativeStream
    name: items
    retriever:
      type: SimpleRetriever
      record_selector: {extractor: {field_path: []}}
      requester:
        type: HttpRequester
        url: ${url}/items
        authenticator:
          type: CustomAuthenticator
          class_name: components.EitherWay
          oauth:
            type: OAuthAuthenticator
            token_refresh_endpoint: ${url}/token
            consent_url: ${url}/consent
            client_id: the-client
            client_secret: the-secret
            refresh_token: "{{ config['token'] }}"
`);
  await ide.section("Authentication");
  await ide.button("Authorize").click();

  await expect(panel(page)).toContainText("Authorized.");
  expect(await stored(ide)).toMatchObject({ token: "refresh-1" });
});

test("the result reaches a user who has left the form, and client credentials need no token", async ({
  ide,
  page,
  serve,
}) => {
  const provider = new Provider();
  let release = () => {};
  provider.held = new Promise<void>((resolve) => (release = resolve));
  await buildFromForms(ide, settingsFor(await serve(provider.listener)));
  await page.getByLabel(SAVES_TOKENS).check();
  await ide.button("Authorize").click();
  await expect(panel(page)).toContainText("Give your consent");
  await ide.button("Settings").click();
  release();
  await expect(page.getByText('The tokens are stored in the environment "default".')).toBeVisible();

  await ide.button("items").click();
  await ide.section("Authentication");
  await expect(panel(page)).toContainText("Authorized.");
  expect(await page.getByText("stored in the environment").count(), "the form replaces the toast").toBe(0);
  await ide.field("Grant type").fill("client_credentials");
  await ide.button("Remove it").click();
  await expect(panel(page)).toHaveCount(0);
  await ide.saved();
  expect(await ide.onDisk()).not.toMatch(/refresh_token|access_token/);
});

test("signing and client certificates take their secrets from inputs", async ({ ide, page, serve }) => {
  const signatures: string[] = [];
  const url = await serve((request, response) => {
    signatures.push(request.headers.authorization ?? "");
    reply(response, { items: [{ id: 1 }] });
  });
  await ide.open(itemsManifest(url));
  const section = await ide.section("Authentication");
  const values = page.getByRole("group", { name: "Your test values" });
  const enter = async (label: RegExp, value: string) => {
    await values.getByLabel(label).fill(value);
    await values.getByLabel(label).press("Enter");
  };

  await ide.choose("Sign in with", "OAuth 1.0 (Headwater only)");
  await enter(/^Consumer key/, "the-consumer");
  await enter(/^Consumer secret/, "the-secret");
  await ide.read();
  await enter(/^Token\s*$/, "the-token");
  await ide.read();
  await page.getByRole("combobox", { name: "Sign in with" }).selectOption("AwsSigV4Authenticator");
  await enter(/^Access key ID/, "the-key");
  await enter(/^Secret access key/, "the-secret");
  await ide.read();

  expect(signatures[0]).toContain('oauth_consumer_key="the-consumer"');
  expect(signatures[0]).not.toContain("oauth_token=");
  expect(signatures[1]).toContain('oauth_token="the-token"');
  expect(signatures[2]).toContain("AWS4-HMAC-SHA256 Credential=the-key/");
  await section.getByLabel("Use client certificate").check();
  await expect(page.getByRole("group", { name: "Your certificate" })).toContainText("private key");
});

test("a connector for a real Gitea signs in through its OAuth2 provider", async ({
  ide,
  page,
  server,
  gitea,
}) => {
  await gitea.post("/user/repos", { name: "private-notes", private: true });
  const application = await gitea.post<{ client_id: string; client_secret: string }>(
    "/user/applications/oauth2",
    {
      name: "Headwater",
      confidential_client: true,
      redirect_uris: [new URL("api/oauth/callback", server.url).href],
    },
  );
  const client = { id: application.client_id, secret: application.client_secret };
  const tokenUrl = `${gitea.url}/login/oauth/access_token`;
  const consentUrl = `${gitea.url}/login/oauth/authorize`;
  await buildFromForms(ide, {
    url: `${gitea.url}/api/v1`,
    path: "/user/repos",
    tokenUrl,
    consentUrl,
    client,
  });

  const opened = page.context().waitForEvent("page");
  await ide.button("Authorize").click();
  const consent = await opened;
  await consent.locator("[name=user_name]").fill(LOGIN.username);
  await consent.locator("[name=password]").fill(LOGIN.password);
  await consent.locator("[name=password]").press("Enter");
  await consent.getByRole("button", { name: "Authorize Application" }).click();
  await expect(panel(page)).toContainText("Authorized.");

  const tokens = [(await stored(ide)).refresh_token ?? ""];
  for (let read = 0; read < 3; read++) {
    await ide.read();
    await expect(ide.results.getByText("1 record", { exact: true })).toBeVisible();
    tokens.push((await stored(ide)).refresh_token ?? "");
  }
  expect(new Set(tokens).size).toBe(4);

  const body = new URLSearchParams({
    grant_type: "refresh_token",
    client_id: client.id,
    client_secret: client.secret,
    refresh_token: tokens[0] ?? "",
  });
  expect((await fetch(tokenUrl, { method: "POST", body })).status, "a spent token is refused").toBe(400);
});
