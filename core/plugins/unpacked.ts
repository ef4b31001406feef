/** In the desktop app's archive a file has no mode and cannot be run, so the packager keeps it beside the archive. */
export function unpacked(path: string): string {
  return path.replace(/\bapp\.asar(?=[/\\])/, 'app.asar.unpacked');
}
