export default {
  "site.about": "About",
  "site.privacy": "Privacy",
  "site.contact": "Contact",
  "site.moderation": "Moderation",
  "site.nothing": "Whoever runs this site has written nothing here yet.",
  "site.read": "OK",
  "site.renamed": "A moderator has changed your name.",
  "site.renamed.why": "A moderator has changed your name. The reason: {reason}",
  "rule.reserved_name": "That name could pass for somebody who runs the site. Choose another.",
  "rule.retired_name": "A moderator has taken that name out of use. Choose another.",
  "rule.pupil":
    "Their teacher can still sign in to this account. Ask them to set a password first.",
};
