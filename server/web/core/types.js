// The types that the page's modules share. Those of the API come from its description: `./run lint`
// generates the module "morpion-api" from it, and tests/web/tsconfig.json says where that is.

/** @import { components } from 'morpion-api' */
/** @typedef {components['schemas']} Schemas */

/** @typedef {keyof Schemas['Sides']} Side */
/** @typedef {Schemas['Result']} Result */
/** @typedef {Schemas['Tally']} Tally */
/** @typedef {Schemas['Score']} Score */
/** @typedef {Schemas['Player'] & Partial<Schemas['Me']>} Player */
/** @typedef {Schemas['ReviewedMove']} Verdict */
/** @typedef {Schemas['Tournament']} Tournament */
/** @typedef {Schemas['Standing']} Standing */
/** @typedef {Schemas['Pairing']} Pairing */
/** @typedef {Schemas['Round']} Round */
/** @typedef {Schemas['Program']} Program */
/** @typedef {Schemas['Report']} Report */
/** @typedef {Schemas['HostList']} Hosts */
/** @typedef {Partial<Schemas['TimeControl']>} ClockControl As it is asked for, or as it is shown. */

/**
 * Only a game's own drawing looks into its state, so the rest of the page leaves that open.
 * @template Answer
 * @template [State=any]
 * @typedef {Omit<Answer, 'state'> & {state: State}} WithState
 */

/**
 * `heardAt` is the page's own: when the match's clocks were true, by `performance.now()`.
 * @typedef {WithState<Schemas['Match']> & {heardAt: number}} Match
 */
/** @typedef {WithState<Schemas['Position']>} Replay */
/** @typedef {{game: string, options: object, moves: string[]}} Line A game from its start. */

/**
 * @template [State=any]
 * @typedef {WithState<Pick<Replay, 'ply' | 'last_move'>, State>} Position
 */

/**
 * @template Item
 * @typedef {Omit<Schemas['MatchList'], 'items'> & {items: Item[]}} List
 */

/** @typedef {{id: string, name: string, token: string, eventsToken?: string}} Session */

/**
 * @typedef {object} BoardHost What a board may ask of the match around it.
 * @property {(move: string) => void} play
 * @property {(move: string) => Promise<Position & {result: Result | null}>} preview
 * @property {(text: string) => void} prompt
 */

/**
 * @typedef {object} Arrival How a board comes to a position. It takes a move meanwhile.
 * @property {Position | false} [from] The position one move earlier, to animate that move.
 * @property {boolean} [isBrisk] The player's clock is running, so the pieces move all at once.
 */

/**
 * @template [State=any]
 * @typedef {object} Board
 * @property {HTMLElement} element
 * @property {(position: Position<State>, legalMoves: string[], arrival?: Arrival) => void} show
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
 * @property {(before: Position<State>, move: string) => {step: string, words: string} | null}
 *   [choiceIn] For a move that ends in a choice: the move without it, and the choice in words.
 * @property {(state: State, side: Side, options: any) => HTMLElement} score
 * @property {Position<State>} [cover]
 * @property {(options?: any) => Lesson<State>[]} lessons Without options, of the printed game.
 * @property {(options?: any) => HTMLElement} [legend]
 * @property {(options?: any) => string[]} [smallPrint] What the options add to it.
 * @property {(options?: any) => Record<'pieces' | 'aids', HTMLElement[]>} [tabletop]
 *   To print: a sheet to cut out, and what goes under the rules.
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
