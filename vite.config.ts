import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin } from 'vite';
import { notices } from './scripts/notices.js';

/** Monaco is compiled off the main thread while the rest of the page starts. */
const preloadViewer: Plugin = {
  name: 'preload-viewer',
  transformIndexHtml: (_page, { bundle = {} }) =>
    Object.values(bundle)
      .filter((file) => file.type === 'chunk' && file.name === 'CodeView')
      .map(({ fileName }) => ({
        tag: 'link',
        attrs: { rel: 'modulepreload', href: `./${fileName}` },
        injectTo: 'head',
      })),
};

export default defineConfig({
  root: 'renderer',
  base: './',
  plugins: [react(), notices(), preloadViewer],
  worker: { format: 'es' },
  build: {
    outDir: '../dist/renderer',
    emptyOutDir: true,
    // The content security policy allows no data: URLs.
    assetsInlineLimit: 0,
    // Monaco is one large chunk, loaded from the same machine after the first paint.
    chunkSizeWarningLimit: 4000,
    // A style sheet that is asked for later would wait while the host reads a large run.
    cssCodeSplit: false,
    reportCompressedSize: false,
  },
});
