/** @type {typeof import("./en_classes.js").default} */
export default {
  "roster.title": "Liste de classe",
  "roster.file": "Un fichier de votre tableur",
  "roster.file.help": "Enregistré en CSV, avec des en-têtes comme Nom, Prénom et Numéro.",
  "roster.paste": "Ou collez ses cellules, en-têtes compris",
  "roster.public_names": "Utiliser les vrais noms, que tout le monde pourra lire",
  "roster.preview": "Voir ce qui sera créé",
  "roster.charset":
    "Ce fichier n’indique pas comment ses accents sont enregistrés. Quelle est la bonne orthographe ?",
  "roster.charset.others": "Autres lectures",
  "roster.charset.help":
    "Si aucune ne convient, choisissez Enregistrer sous dans votre tableur, puis CSV UTF-8, et envoyez ce fichier.",
  "roster.enter": "Inscrire ces {count} personnes",
  "roster.enter.one": "Inscrire cette personne",
  "roster.ignored": "Colonnes ignorées : {names}",
  "roster.done": "La liste est inscrite.",
  "roster.hand_out":
    "Distribuez les liens de connexion maintenant. Pour en obtenir d’autres, renvoyez la liste.",
  "roster.print": "Imprimer les fiches de connexion",
  "roster.save": "Les enregistrer en CSV",
  "roster.slip.name": "Votre nom de joueur :",
  "roster.slip.help": "Ouvrez cette adresse pour vous connecter, et gardez-la pour vous.",
  "roster.erase": "Effacer les noms et numéros de la liste",
  "roster.erase.ask": "Les effacer du classement pour de bon ? Téléchargez d’abord le relevé.",
  "roster.created": "Nouveau compte",
  "roster.entered": "Compte existant",
  "roster.already_entered": "Déjà inscrit",
  "roster.not_entered": "Doit s’inscrire soi-même",
  "roster.withdrawn": "Retiré",
  "roster.removed": "Compte supprimé",
  "list.row": "Ligne {row} : {text}",
  "list.row_fault": "Son joueur n’existe pas, ou il peut s’agir d’une autre personne de la liste.",
  "list.not_text":
    "C’est un classeur ou un PDF. Choisissez Enregistrer sous, puis CSV UTF-8, et envoyez ce fichier.",
  "list.unknown_charset":
    "Son texte est illisible. Choisissez Enregistrer sous, puis CSV UTF-8, et envoyez ce fichier.",
  "list.wrong_charset":
    "Son texte est abîmé. Choisissez Enregistrer sous, puis CSV UTF-8, et envoyez ce fichier.",
  "list.unsupported_charset":
    "Ce site ne lit pas son encodage. Choisissez Enregistrer sous, puis CSV UTF-8, et envoyez ce fichier.",
  "list.rival_columns":
    "Deux colonnes ont des en-têtes de même sens. Renommez-en une, ou supprimez-la.",
  "list.too_long": "Une cellule est trop longue.",
  "list.no_name": "Elle n’a pas de nom.",
  "list.rounded_id": "Le tableur a arrondi le numéro. Mettez cette colonne au format texte.",
  "list.same_id": "Une ligne précédente a le même numéro.",
  "list.same_name": "Une ligne précédente a le même nom. Donnez un numéro à chacune.",
  "list.too_many_rows": "Une liste compte 1 024 personnes au plus.",
  "list.open_quote": "Un guillemet n’est jamais fermé.",
  "list.no_headings": "Aucune ligne n’a d’en-tête comme Nom ou Numéro.",
  "list.extra_cells": "Elle a plus de cellules qu’il n’y a d’en-têtes.",
  "list.nobody": "Il n’y a personne sous les en-têtes.",
};
