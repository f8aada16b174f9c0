// Safari 16.4 on an older iPad. `standIn.remove` takes away what MDN's table says that it lacks.
{
  const GL = WebGL2RenderingContext.prototype;
  standIn.remove = (paths) => {
    for (const path of paths) {
      const owner = path.slice(0, -1).reduce((object, name) => object?.[name], window);
      if (owner) Reflect.deleteProperty(owner, path.at(-1));
    }
  };

  standIn.wrap(OffscreenCanvas.prototype, 'getContext', (original, kind) => (kind === '2d' ? original() : null));

  // It can draw to two textures of this size at once, and no more.
  standIn.wrap(GL, 'drawBuffers', function (original, attachments) {
    if (attachments.length <= 2) return original();
    for (const attachment of attachments) this.framebufferTextureLayer(GL.FRAMEBUFFER, attachment, null, 0, 0);
  });

  // The clipboard is open only within a press or a key.
  const isInGesture = () => window.event?.isTrusted && ['click', 'keydown'].includes(window.event.type);
  standIn.wrap(Document.prototype, 'execCommand', (original) => isInGesture() && original());
  for (const name of window.Clipboard ? ['write', 'writeText', 'readText'] : []) {
    standIn.wrap(Clipboard.prototype, name, (original) =>
      isInGesture() ? original() : Promise.reject(new DOMException('Not in a gesture.', 'NotAllowedError')),
    );
  }
}
