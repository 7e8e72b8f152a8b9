import { twice } from "../core/api.js";
import { h } from "../core/dom.js";
import { post } from "../core/identity.js";
import { publish } from "../core/matches.js";

/** @import { Match } from '../core/types.js' */

/** Each of these can be repeated. @param {Match} match @param {string} action @param {object} [body] */
export const act = async (match, action, body) =>
  publish(await twice(() => post(`/matches/${match.id}/${action}`, body)));

/** A question from another player. @param {string} text @param {HTMLElement[]} answers */
export const offer = (text, ...answers) =>
  h("div", "offer", h("p", { role: "alert" }, text), h("div", "row", answers));
