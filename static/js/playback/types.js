// What GET /games/{id}/phases/{phase}/playback answers.

/**
 * @typedef {number | null} Seat
 * @typedef {Record<string, { owner: Seat, armies: number }>} Holdings
 * @typedef {{ kind: string, id: string, svg: string | null }} Spot
 * @typedef {object} Look
 * @property {Seat} seat
 * @property {string} name
 * @property {string} colour
 * @property {string} fill
 * @property {string} pattern
 * @property {string} emblem
 * @typedef {object} Step
 * @property {string} kind
 * @property {string | null} section
 * @property {string} text
 * @property {string | null} outcome
 * @property {Seat} seat
 * @property {Seat[]} others
 * @property {string[]} route
 * @property {string[]} places
 * @property {Spot | null} spot
 * @property {{ seat: Seat, name: string, effect: string | null }[]} cards
 * @property {{ seat: Seat, values: number[] }[]} rolls
 * @property {number} rolls_left_out
 * @property {number[]} losses
 * @property {Holdings} holdings
 * @typedef {object} Part A phase, or as much of it as one answer holds.
 * @property {number} phase
 * @property {string} title
 * @property {number} total
 * @property {number} start
 * @property {number | null} next_start
 * @property {number | null} next_phase
 * @property {Look[]} looks
 * @property {string} before
 * @property {string} after
 * @property {Holdings} holdings
 * @property {Spot[]} spots
 * @property {Step[]} steps
 */

export {};
