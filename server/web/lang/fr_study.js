export default {
  "review.title": "Revoir la partie",
  "review.analyse": "Demander au moteur",
  "review.analysing": "Le moteur examine les coups…",
  "review.chart":
    "L’évaluation du moteur après chaque coup : X mène au-dessus du milieu, O en dessous",
  "review.move": "Coup",
  "review.position": "Coup {number}, {side}.",
  "review.value": "Chances de X : {percent} %.",
  "review.first": "Début de la partie",
  "review.previous": "Coup précédent",
  "review.next": "Coup suivant",
  "review.last": "Fin de la partie",
  "review.start": "Avant le premier coup.",
  "review.judged": "{move} est {judgement} : {better} valait mieux.",
  "review.instead": "Ici, {move} a été {judgement}. L’étoile montre {better}, qui valait mieux.",
  "review.better": "Voir le meilleur coup",
  "review.next_fault": "Erreur suivante",
  "judgement.inaccuracy": "une imprécision",
  "judgement.mistake": "une erreur",
  "judgement.blunder": "une gaffe",
  "advice.in_play": "Pas de conseil pendant votre partie classée ou de tournoi à ce jeu.",
  "advice.same_position":
    "Pas de conseil ici : ces coups passent par la position d’une de vos parties classées ou de tournoi en cours.",
  "advice.opening":
    "L’ordinateur ne reprend aucune position d’une de vos parties classées ou de tournoi en cours.",
  "advice.back": "Retourner à cette partie",
};
