// Builds elements and patches the page with them. Strings only ever become text nodes.

/** `h("p.note", {title: "..."}, "text", child)`. The attributes may be left out. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  element.handlers = {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name === "class") classes.push(...[value].flat().filter(Boolean));
    else if (name === "vars") setVariables(element, value);
    else if (name.startsWith("on")) element[name] = element.handlers[name] = value;
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  if (classes.length) element.className = classes.join(" ");
  element.append(...present(children));
  return element;
}

/**
 * Makes `parent` hold these children, touching only what differs, so that focus, typing and
 * pictures survive. An element whose `data-key` has changed is replaced.
 */
export function patch(parent, ...children) {
  const wanted = present(children).map((child) =>
    child instanceof Node ? child : new Text(child),
  );
  wanted.forEach((fresh, index) => {
    const old = parent.childNodes[index];
    if (!old) parent.append(fresh);
    else if (old.nodeName !== fresh.nodeName || old.dataset?.key !== fresh.dataset?.key) {
      old.replaceWith(fresh);
    } else if (old instanceof Text) {
      if (old.data !== fresh.data) old.data = fresh.data;
    } else update(old, fresh);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

function update(old, fresh) {
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) === value) continue;
    if (name === "style")
      old.style.cssText = value; // the content policy forbids the attribute
    else old.setAttribute(name, value);
  }
  for (const name of Object.keys(old.handlers)) old[name] = null;
  old.handlers = fresh.handlers;
  Object.assign(old, fresh.handlers);
  patch(old, ...fresh.childNodes);
}

function setVariables(element, variables) {
  for (const [name, value] of Object.entries(variables)) {
    element.style.setProperty(`--${name}`, value);
  }
}

function present(children) {
  return children
    .flat(Infinity)
    .filter((child) => child != null && child !== false && child !== "");
}
