// Takes the picture in the docs: the opening example, just after Run.

import { openSite } from "./site";
import { User } from "./user";

const site = await openSite();
await site.inProfile(async (page) => {
  const user = new User(page, site.url);
  await user.visit();
  await user.press("Run");
  await page.locator(".cm-line", { hasText: "mapValues" }).click();
  await page.mouse.move(0, 0);
  await page.screenshot({ path: "docs/screenshot.png" });
});
await site.close();
