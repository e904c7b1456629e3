// What the server understands of the text in the box, asked for as the player types.

import { call } from "./server.js";

const PAUSE = 300;

/**
 * @typedef {object} Clause
 * @property {number} line From 1.
 * @property {string} text As typed.
 * @property {"order" | "cancel" | "pass" | "remark" | "refused" | "question"} status
 * @property {string | null} understood
 * @property {string | null} reason
 * @property {string | null} example A sentence that would work.
 * @property {string[]} readings What a question could mean.
 *
 * @typedef {{ clauses: Clause[], ok: boolean, orders: object[], detail?: string }} Understood
 * @typedef {{ ok: boolean, status: number, body?: Understood }} Answer
 *
 * @typedef {object} Question
 * @property {number} game
 * @property {{ text: string, mode: string, add: boolean }} body
 * @property {unknown} basis Changes when the same text could be read otherwise.
 */

export class Reading {
  /** The latest answer. It stays while the next is awaited, so that the page does not jump.
   * @type {Answer | null} */
  answer = null;
  #asked = "";
  #answered = "";
  /** @type {string | undefined} */
  #mode;
  #timer = 0;
  #onAnswer;

  /** @param {() => void} onAnswer */
  constructor(onAnswer) {
    this.#onAnswer = onAnswer;
  }

  /** Whether `answer` is about the text as it now is. */
  get isCurrent() {
    return this.#asked === this.#answered;
  }

  /** Asks once the question has stopped changing. Null is an empty box.
   * @param {Question | null} question */
  follow(question) {
    const key = question ? JSON.stringify(question) : "";
    if (key === this.#asked) return;
    this.#asked = key;
    clearTimeout(this.#timer);
    if (question) this.#timer = setTimeout(() => this.ask(question), PAUSE);
    if (question?.body.mode !== this.#mode) {
      this.answer = null;
      this.#answered = "";
    }
    this.#mode = question?.body.mode;
  }

  /** Asks at once. The answer is kept only if the question has not changed meanwhile.
   * @param {Question} question
   * @returns {Promise<Answer>} */
  async ask(question) {
    const key = JSON.stringify(question);
    if (key === this.#asked) clearTimeout(this.#timer);
    const answer = /** @type {Answer} */ (
      await call("POST", question.game, "reading", question.body)
    );
    if (key === this.#asked) {
      this.answer = answer;
      this.#answered = key;
      this.#onAnswer();
    }
    return answer;
  }

  /** Asks again if the last question got no reading. */
  retry() {
    const failed = this.answer?.status === 0 || this.answer?.status === 401;
    if (failed && this.isCurrent) this.ask(JSON.parse(this.#asked));
  }
}

/** The text with a sentence in the place of one clause.
 * @param {string} text
 * @param {Clause} clause
 * @param {string} sentence */
export function rewritten(text, clause, sentence) {
  const lines = text.split("\n");
  const near = lines[clause.line - 1]?.includes(clause.text);
  const at = near ? clause.line - 1 : lines.findIndex((line) => line.includes(clause.text));
  if (at >= 0) lines[at] = lines[at].replace(clause.text, () => sentence);
  return lines.join("\n");
}
