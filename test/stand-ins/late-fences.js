// A fence is seen only `standIn.fenceDelay` milliseconds after the GPU has passed it.
{
  const GL = WebGL2RenderingContext.prototype;
  const passedAt = new WeakMap();
  standIn.fenceDelay = 0;
  standIn.wrap(GL, 'getSyncParameter', (original, fence) => {
    const status = original();
    if (status !== GL.SIGNALED) return status;
    if (!passedAt.has(fence)) passedAt.set(fence, performance.now());
    return performance.now() - passedAt.get(fence) >= standIn.fenceDelay ? status : GL.UNSIGNALED;
  });
}
