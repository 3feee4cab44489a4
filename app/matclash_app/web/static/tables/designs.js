// @ts-check
// Every table's design, loaded at once: a browser never tries again a module that it failed to load.

import * as grapple from "./grapple.js";
import * as mat_clash from "./mat_clash.js";
import * as plain from "./plain.js";
import * as scraplords from "./scraplords.js";
import * as scuffle from "./scuffle.js";

/** @type {Record<string, object>} */
export const DESIGNS = { grapple, mat_clash, plain, scraplords, scuffle };
