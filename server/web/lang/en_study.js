export default {
  "review.title": "Review the match",
  "review.analyse": "Ask the engine",
  "review.analysing": "The engine is going through the moves…",
  "review.chart": "The engine’s evaluation after each move: X leads above the middle, O below",
  "review.move": "Move",
  "review.position": "Move {number}, {side}.",
  "review.value": "Chances for X: {percent}%.",
  "review.first": "Start of the match",
  "review.previous": "Previous move",
  "review.next": "Next move",
  "review.last": "End of the match",
  "review.start": "Before the first move.",
  "review.judged": "{move} is {judgement}: {better} was better.",
  "review.instead":
    "{move} was played here, {judgement}. The star shows {better}, which was better.",
  "review.better": "Show the better move",
  "review.next_fault": "Next mistake",
  "judgement.inaccuracy": "an inaccuracy",
  "judgement.mistake": "a mistake",
  "judgement.blunder": "a blunder",
  "advice.in_play": "No advice while you are playing a rated or tournament match of this game.",
  "advice.same_position":
    "No advice here: these moves pass through the position of a rated or tournament match that you are playing.",
  "advice.opening":
    "The computer does not play on from a position of a rated or tournament match that you are playing.",
  "advice.back": "Back to that match",
};
