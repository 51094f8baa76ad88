// Adding a phone as a camera, and removing one.

import { h } from "../base/dom.js";
import { t } from "../base/language.js";
import { ringPlan } from "../ring.js";
import { openDialog, send } from "../store.js";

export function openPhones() {
  openDialog(phones, { needsNoMatch: true });
  send("add_phone");
}

function phones(state) {
  const { link, qr, paired } = state.phones;
  const line = ({ number, name, address, is_sending }) =>
    h(
      "li.row",
      h("strong", name),
      h("span.gap.soft", `${address}, ${is_sending ? t("sending") : t("no picture yet")}`),
      h("button", { onclick: () => send("remove_phone", { number }) }, t("Remove")),
    );
  const invitation = link
    ? [h("img.qr", { src: qr, alt: t("A QR code for the phone") }), h("small.link.soft", link)]
    : h("button.primary", { onclick: () => send("add_phone") }, t("Show a new code"));
  return {
    title: t("Add a phone"),
    close: t("Done"),
    body: h(
      "div.phones",
      h("div.stack.invitation", invitation),
      h(
        "div.stack",
        h(
          "ol.stack",
          h("li", t("1. Put the phone on this Wi-Fi, and scan the code. It works once, for five minutes.")),
          h(
            "li",
            t("2. The phone will warn you, as Referee makes its own certificate. Tap “Show Details” and “visit this website”, or “Advanced” and “Proceed”."),
          ),
          h("li", t("3. Stand it on its side on a box at the table's edge, looking across. Three see a circle.")),
        ),
        h("ul.stack", paired.map(line)),
      ),
      ringPlan(state),
    ),
  };
}
