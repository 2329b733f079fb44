// A SEVENS front end. The game needs nothing beyond a plain slot.
import { serve } from 'reelcheck/client';
import { Slot } from './slot.js';

serve((host) => new Slot(host));
