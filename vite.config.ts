import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';
import { notices } from './scripts/notices.js';

export default defineConfig({
  root: 'renderer',
  base: './',
  plugins: [react(), notices()],
  worker: { format: 'es' },
  build: {
    outDir: '../dist/renderer',
    emptyOutDir: true,
    // The content security policy allows no data: URLs.
    assetsInlineLimit: 0,
    // Monaco is one large chunk, loaded from the same machine after the first paint.
    chunkSizeWarningLimit: 4000,
    reportCompressedSize: false,
  },
});
