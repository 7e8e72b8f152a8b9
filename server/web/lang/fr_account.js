export default {
  "call.clock": "Votre pendule tourne dans une partie.",
  "call.tournament": "Votre partie de tournoi est en cours.",
  "call.accepted": "Invitation acceptée. Lancez la partie.",
  "call.begun": "Votre partie a commencé.",
  "call.invited": "{name} vous a envoyé une invitation.",
  "call.draw": "On vous propose la nulle.",
  "call.turn": "Une partie attend votre coup.",
  "call.corrected": "Votre partie contre {name} a été corrigée. {outcome}.",
  "alerts.title": "Quand une partie vous attend",
  "alerts.sound": "M’appeler par un son",
  "alerts.notify": "Me prévenir par une notification",
  "alerts.push": "Cet appareil recevra vos notifications, même si la page est fermée.",
  "alerts.no_site_push":
    "Ce site ne vous prévient que si son onglet est ouvert. Une page fermée ou un téléphone en veille ne reçoit rien.",
  "alerts.no_browser_push":
    "Ce site ne peut plus joindre ce navigateur une fois l’onglet fermé : un téléphone en veille ne reçoit rien.",
  "alerts.unsent":
    "Le site n’a pas pu être averti : pour l’instant, il faut que cet onglet reste ouvert.",
  "alerts.insecure":
    "Les notifications demandent HTTPS, que cette adresse n’a pas. Une page fermée ou un téléphone en veille ne reçoit rien.",
  "alerts.uninstalled":
    "Un iPhone ou un iPad ne reçoit de notifications que si cette page est sur son écran d’accueil : touchez Partager, puis « Sur l’écran d’accueil ». Connectez-vous-y avec votre mot de passe ou votre fiche.",
  "alerts.unsupported": "Ce navigateur n’affiche pas de notifications : gardez cet onglet ouvert.",
  "alerts.blocked": "Votre navigateur bloque les notifications de ce site.",
  "name.guest": "Invité #{digits}",
  "name.computer": "Ordinateur (niveau {digits})",
  "name.deleted": "Compte supprimé #{digits}",
  "account.title": "Votre compte",
  "account.profile": "Vos résultats et parties",
  "account.sign_in": "Se connecter",
  "account.sign_in.ask":
    "{name} a des parties ou des tournois, mais pas de mot de passe : ce compte sera perdu si vous vous connectez à un autre. Continuer ?",
  "account.sign_up": "Choisir un nom",
  "account.optional": "Vous pouvez aussi jouer tout de suite, en invité, et le choisir plus tard.",
  "account.name": "Nom",
  "account.password": "Mot de passe",
  "account.password.help":
    "Facultatif, 8 caractères ou plus. Il permet de se connecter sur un autre appareil.",
  "account.password.why":
    "8 caractères ou plus. Sans lui, votre compte n’existe que dans ce navigateur, et Safari l’efface après une semaine sans visite.",
  "account.password.change":
    "8 caractères ou plus. Le changer demande l’actuel, et déconnecte vos autres appareils.",
  "account.current_password": "Mot de passe actuel",
  "account.new_password": "Nouveau mot de passe",
  "account.saved": "C’est enregistré.",
  "account.leaving": "Partir",
  "account.sign_out": "Se déconnecter",
  "account.sign_out.ask":
    "Sans mot de passe, vous ne pourrez pas retrouver ce compte. Vous déconnecter ?",
  "account.delete": "Supprimer le compte",
  "account.delete.ask":
    "Supprimer pour de bon le compte de {name} ? Vous abandonnez vos parties en cours.",
  "account.details": "Nom et mot de passe",
  "account.save": "Enregistrer",
  "account.signed_out": "La session de {name} a pris fin dans ce navigateur.",
  "account.as_guest": "Continuer en nouvel invité",
  "account.left": "Votre session est fermée.",
  "account.left_offline":
    "Votre session est fermée ici. Le serveur l’apprendra dès que cette page pourra le joindre.",
  "account.deleted": "Votre compte a été supprimé.",
  "account.welcome": "Vous jouez sous le nom de {name}.",
  "account.members": "Réservé aux membres",
  "account.members.help": "Connectez-vous, ou servez-vous de la fiche qu’on vous a remise.",
  "account.slip": "Avec une fiche",
  "account.code": "Code de votre fiche",
  "account.code.use": "Utiliser ce code",
  "account.dead_link": "Ce lien ne connecte personne",
  "account.suspended": "Votre compte est suspendu.",
  "account.suspended.ask":
    "Le compte de {name} est suspendu. Pour y revenir ensuite, il faudra son mot de passe ou sa fiche. Le quitter ?",
  "tip.notify": "Un rappel quand c’est à vous de jouer ?",
  "tip.notify.do": "Me prévenir",
  "tip.install.do": "Voir comment",
  "tip.keep": "Sans mot de passe, ce compte peut se perdre.",
  "tip.keep.do": "En créer un",
};
