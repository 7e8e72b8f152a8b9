export default {
  "site.about": "À propos",
  "site.privacy": "Confidentialité",
  "site.contact": "Contact",
  "site.moderation": "Modération",
  "site.nothing": "La personne qui gère ce site n’a encore rien écrit ici.",
  "site.read": "Compris",
  "site.renamed": "La modération a changé votre nom.",
  "site.renamed.why": "La modération a changé votre nom. Motif : {reason}",
  "rule.reserved_name":
    "Ce nom pourrait passer pour celui de l’équipe du site. Choisissez-en un autre.",
  "rule.retired_name": "La modération a retiré ce nom. Choisissez-en un autre.",
  "rule.pupil":
    "Son professeur peut encore se connecter à ce compte. Demandez-lui d’abord de choisir un mot de passe.",
};
