import { runBundle } from './chunks.js';

runBundle(`${import.meta.dirname}/worker.cjs`);
