import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BUGS } from '../examples/pixi/bugs.js';
import { PACKAGE, bundlePixi } from './bundle.js';

const folder = join(PACKAGE, 'dist', 'pixi');
mkdirSync(folder, { recursive: true });
copyFileSync(join(PACKAGE, 'examples', 'pixi', 'index.html'), join(folder, 'index.html'));
writeFileSync(join(folder, 'game.js'), bundlePixi());
writeFileSync(join(folder, 'bugs.json'), JSON.stringify(BUGS, null, 2) + '\n');
