import { writeFileSync } from 'node:fs';
import { DRIVER_FILE, bundleDriver } from './bundle.js';

writeFileSync(DRIVER_FILE, bundleDriver());
