import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { generatedFiles } from './generated.ts';
import { ROOT } from './project.js';

for (const [path, text] of Object.entries(generatedFiles())) writeFileSync(join(ROOT, path), text);
