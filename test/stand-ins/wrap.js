// Every stand-in is a script that runs before the page's own. They share these, and report on `window.standIn`.
window.standIn = {
  /** Replaces a method by one that is handed the original, bound and ready to call with the same arguments. */
  wrap(owner, name, replacement) {
    const original = owner[name];
    owner[name] = function (...values) {
      return replacement.call(this, () => original.apply(this, values), ...values);
    };
  },
};
