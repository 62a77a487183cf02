import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, join } from 'node:path';
import { type Browser, type BrowserContextOptions, chromium, type Locator, type Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { ADMIN, type Server, startServer } from '../support/server';

/** The headless shell comes first, since it takes a third less time. */
const BROWSERS = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'];
const PATIENCE = 15_000;

function launch() {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const executablePath = BROWSERS.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  return chromium.launch(executablePath ? { executablePath } : { channel: 'chrome' });
}

/**
 * Starts the built server and a browser for one test file. A test fails if its pages log an error, or ask anything of
 * another origin.
 */
export function dashboard(env = {}) {
  let browser: Browser;
  let login: BrowserContextOptions['storageState'];
  const problems: string[] = [];

  const app = {
    server: undefined as unknown as Server,

    /** A page of someone who has not signed in. */
    async visit(path: string, options: BrowserContextOptions = {}) {
      const { baseURL = app.server.url } = options;
      const context = await browser.newContext({
        baseURL,
        viewport: { width: 1440, height: 900 },
        ...options,
      });
      context.setDefaultTimeout(PATIENCE);
      context.on(
        'console',
        (message) => message.type() === 'error' && problems.push(`${message.text()} ${message.location().url}`),
      );
      context.on('weberror', (error) => problems.push(String(error.error())));
      context.on('request', (request) => request.url().startsWith(baseURL) || problems.push(request.url()));
      const page = await context.newPage();
      await page.goto(path);
      await hydrated(page);
      return page;
    },

    /** A page of the admin. The path is below the default project. */
    async open(path = '', options: BrowserContextOptions = {}) {
      if (!login) {
        const page = await app.visit('/login');
        await signIn(page);
        login = await page.context().storageState();
        await page.close();
      }
      return app.visit(`/p/default${path}`, { storageState: login, ...options });
    },

    async openSession(id: string, path = '', options: BrowserContextOptions = {}) {
      const { key } = await app.server.api(`sessions/${encodeURIComponent(id)}`);
      return app.open(`/sessions/${key}${path}`, options);
    },

    /** With the same data and these further settings. */
    async restart(more: Record<string, string>) {
      await app.server.kill();
      app.server = await startServer({ ...app.server.env, ...more });
    },

    async expectProblem(text: string) {
      await eventually(() => problems).toEqual([expect.stringContaining(text)]);
      problems.length = 0;
    },

    /** Chromium logs every refused request, so a test that provokes one says so. */
    expectRefusal(status: number) {
      expect(problems.splice(0)).toEqual([expect.stringContaining(`status of ${status}`)]);
    },
  };

  beforeAll(async () => {
    [app.server, browser] = await Promise.all([startServer(env), launch()]);
  });
  afterEach(async () => {
    const logged = problems.splice(0);
    await Promise.all(browser.contexts().map((context) => context.close()));
    problems.length = 0;
    expect(logged).toEqual([]);
  });
  afterAll(async () => {
    await browser?.close();
    await app.server?.stop();
  });
  return app;
}

/** Waits until React has taken over every element, since a key or a selection before that is lost. */
export async function hydrated(page: Page) {
  await page.waitForFunction(
    () =>
      !document.querySelector('[aria-label=Loading]') &&
      [...document.querySelectorAll('button, a')].every((element) =>
        Object.keys(element).some((key) => key.startsWith('__reactProps')),
      ),
  );
  // React marks the elements while it renders, and sets up shortcuts only afterwards.
  await page.evaluate(() => new Promise((done) => requestIdleCallback(done, { timeout: 2000 })));
}

export async function signIn(page: Page, { email, password } = ADMIN) {
  await page.getByLabel('E-mail').fill(email);
  await page.getByLabel('Password').fill(password);
  await page.getByRole('button', { name: 'Sign in' }).click();
  await page.waitForURL('/p/**');
  await hydrated(page);
}

/** As in `await eventually(() => rows.count()).toBe(2)`. */
export const eventually = <Value>(read: () => Value | Promise<Value>) => expect.poll(read, { timeout: PATIENCE });

/** As in `await textOf(panel).toContain('…')`. */
export const textOf = (locator: Locator) => eventually(async () => (await locator.allTextContents()).join('\n'));

/** The ids of axe's serious and critical violations. */
export async function violationsIn(page: Page) {
  await page.evaluate(readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8'));
  await page.evaluate(() => Promise.allSettled(document.getAnimations().map(({ finished }) => finished)));
  const { violations } = await page.evaluate<{ violations: { id: string; impact: string }[] }>('axe.run()');
  return violations.filter(({ impact }) => impact === 'serious' || impact === 'critical').map(({ id }) => id);
}

/** Drags the mouse over a text, as a user would. */
export async function dragOver(within: Locator, text: string) {
  await within.scrollIntoViewIfNeeded();
  const [from, to] = await within.evaluate((element, wanted) => {
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    const boxes: DOMRect[] = [];
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      for (let at = 0; at < (node.textContent ?? '').length; at++) {
        const range = new Range();
        range.setStart(node, at);
        range.setEnd(node, at + 1);
        boxes.push(range.getBoundingClientRect());
      }
    }
    const start = element.textContent.indexOf(wanted);
    return [boxes[start].toJSON(), boxes[start + wanted.length - 1].toJSON()];
  }, text);
  const { mouse } = within.page();
  await mouse.move(from.left + 1, from.top + from.height / 2);
  await mouse.down();
  await mouse.move(to.right - 1, to.top + to.height / 2, { steps: 4 });
  await mouse.up();
}
