// The parts of the API's answers that the page reads.

/** @typedef {'x' | 'o'} Side */
/** @typedef {{winner: Side | null, reason: string, cause?: string | null, detail?: string | null}} Result */
/** @typedef {{played: number, won: number, drawn: number, lost: number}} Tally */
/** @typedef {Tally & {rating: number, provisional: boolean}} Score */
/** @typedef {{id: string, name: string, token: string, eventsToken?: string}} Session */

/**
 * @typedef {object} ClockControl
 * @property {number | null} [initial_ms]
 * @property {number | null} [increment_ms]
 * @property {number | null} [per_move_ms]
 * @property {number} [first_move_extra_ms]
 */

/**
 * @template [State=any]
 * @typedef {{state: State, ply: number, last_move: string | null}} Position
 */

/**
 * @typedef {object} Match
 * @property {string} id
 * @property {string} game
 * @property {Record<string, unknown>} options
 * @property {'waiting' | 'active' | 'finished' | 'aborted'} status
 * @property {number} version
 * @property {number} ply
 * @property {number} opening_plies
 * @property {Side | null} turn
 * @property {Side | null} you
 * @property {Record<Side, string[]>} players
 * @property {Record<Side, string[]>} player_ids
 * @property {string} creator
 * @property {string[]} invited
 * @property {{id: string, name: string, side: Side}[]} invitations
 * @property {number} team_size
 * @property {string} team_order
 * @property {string[]} to_move
 * @property {any} state
 * @property {string[]} legal_moves
 * @property {string | null} last_move
 * @property {(ClockControl & {x_ms: number, o_ms: number, deadline_at: string}) | null} clock
 * @property {Side | null} draw_offer
 * @property {Result | null} result
 * @property {{reason: string, by: string | null, note: string | null} | null} aborted
 * @property {{winner: Side | null, note: string | null} | null} correction
 * @property {Record<Side, number> | null} rating_change
 * @property {boolean} rated
 * @property {string | null} tournament
 * @property {number | null} round
 * @property {string | null} rematch
 * @property {string} created_at
 * @property {number} heardAt The page's own: when its clocks were true, by `performance.now()`.
 */

/**
 * @typedef {Position & {options: Record<string, unknown>, turn: Side | null, legal_moves: string[],
 *   result: Result | null}} Replay
 * @typedef {{ply: number, move: string, value: number, best_move: string, best_value: number,
 *   judgement: string | null}} Verdict
 */

/**
 * @typedef {object} Player
 * @property {string} id
 * @property {string} name
 * @property {boolean} bot
 * @property {boolean} online
 * @property {boolean} [has_password]
 * @property {string} created_at
 * @property {Record<string, Score>} scores
 */

/**
 * @typedef {object} Tournament
 * @property {string} id
 * @property {string} name
 * @property {string} organiser
 * @property {string} game
 * @property {Record<string, unknown>} options
 * @property {string} format
 * @property {'open' | 'running' | 'finished' | 'cancelled'} status
 * @property {ClockControl} clock
 * @property {boolean} rated
 * @property {number} first_move_ms
 * @property {number} opening_plies
 * @property {string[][]} openings
 * @property {number} round
 * @property {number | null} rounds
 * @property {string | null} next_round_at
 * @property {string | null} starts_at
 * @property {string | null} ends_at
 * @property {boolean} paused
 * @property {string | null} waiting_for
 * @property {string[]} winners
 * @property {string[]} entrants
 * @property {string[]} withdrawn
 * @property {string[]} invited
 */

/**
 * @typedef {Tally & {rank: number, name: string, points: number, withdrawn: boolean,
 *   buchholz: number, sonneborn_berger: number, round_reached: number | null,
 *   seed: number, disqualified: boolean, rating: number | null, rating_deviation: number | null,
 *   label?: string | null, external_id?: string | null,
 *   rounds: {kind: string, opponent: string | null, points: number}[]}} Standing
 * @typedef {{x: string, o: string, matches: string[], points: Record<Side, number>,
 *   finished: boolean}} Pairing
 * @typedef {{round: number, pairings: Pairing[], byes: string[]}} Round
 */

/**
 * @template Item
 * @typedef {{items: Item[], next_cursor: string | null}} List
 */

/**
 * @typedef {object} BoardHost What a board may ask of the match around it.
 * @property {(move: string) => void} play
 * @property {(move: string) => Promise<Position & {result: Result | null}>} preview
 * @property {(text: string) => void} prompt
 */

/**
 * @template [State=any]
 * @typedef {object} Board
 * @property {HTMLElement} element
 * @property {(position: Position<State>, legalMoves: string[]) => void} show
 * @property {(before: Position<State>, after: Position<State>) => Promise<void>} animate
 * @property {(move: string) => void} suggest
 */

/**
 * @template State
 * @typedef {{text: string, values?: Record<string, number>, position: Position<State>,
 *   legalMoves: string[]}} Lesson
 */

/**
 * @typedef {object} Variants The options that change a game's rules.
 * @property {Record<string, unknown>} printed Their defaults.
 * @property {(changes: any) => HTMLFieldSetElement} fields
 * @property {(values: Record<string, string>) => object} read From those fields' values.
 * @property {(changes: any) => string[]} tags
 */

/**
 * @template [State=any]
 * @typedef {object} Drawing All that the page knows of one game.
 * @property {(host: BoardHost) => Board<State>} createBoard
 * @property {(before: Position<State>, after: Position<State>) => string} narrate
 * @property {(move: string) => string} spell A move in no particular language.
 * @property {(state: State, side: Side, options: any) => HTMLElement} score
 * @property {Position<State>} [cover]
 * @property {(options?: any) => Lesson<State>[]} lessons Without options, of the printed game.
 * @property {(options?: any) => HTMLElement} [legend]
 * @property {(options?: any) => string[]} [smallPrint] What the options add to it.
 * @property {Record<string, number>} [limits] Defaults that the rules name, beside a variant's.
 * @property {Variants} [variants]
 * @property {Record<string, string[]>} choices The options that the forms offer, default first.
 * @property {(options: any, change: (options: object) => void) => HTMLElement} [layoutPicker]
 */

/**
 * `signal` is aborted when the visitor leaves the screen. `detail` is the address's second argument,
 * and `failures` counts the tries to draw it.
 * @typedef {{detail: string, query: URLSearchParams, failures: number}} Visit
 * @typedef {(argument: string, signal: AbortSignal, visit: Visit) =>
 *   HTMLElement | Promise<HTMLElement>} Screen
 */

export {};
