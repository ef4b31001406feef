// What only the tests need. It is a process of its own, so that it can download while SQLite compiles.
import { ensureActionlint } from './actionlint.js';
import { installDebianChromium } from './chromium.js';
import { ensurePythonTools } from './python.js';

installDebianChromium();
ensurePythonTools();
ensureActionlint();
