// Look-alikes of schools' files. In each, «…» marks what grading must add, so that one text gives
// both the file that is sent and the one that must come back.
//
// Léa has won a game and drawn one, Noé has drawn both, and Zoé has drawn one and crashed in the
// other. Ivo left before the start. Eve is in another class.

const UTF_8 = { charset: 'utf-8', encode: (text) => Buffer.from(text) };
const WINDOWS = { charset: 'windows-1252', isNamed: true, encode: (text) => Buffer.from(text, 'latin1') };
const UTF_16 = { charset: 'utf-16le', encode: (text) => Buffer.from(text, 'utf16le') };
const MAC = {
  charset: 'macintosh',
  isNamed: true,
  encode: (text) => Buffer.from(text.replaceAll('é', '\x8e'), 'latin1'),
};

export const ROSTER = 'Name,ID\nLéa Martin,50139\nNoé Petit,0042\nZoé Roy,50141\nIvo Kos,50142\n';

export const EXPORTS = {
  Moodle: {
    ...UTF_8,
    delimiter: ',',
    language: 'en',
    text:
      '\uFEFF"First name","Last name","ID number",Institution,"Email address","Quiz: Week 1 (Real)"«,rank,points,played,failures»\n' +
      'Zoé,Roy,50141,,zoe@example.org,8.50«,3,0.5,2,1»\n' +
      'Eve,Low,60001,"North, annex",eve@example.org,-«,,,,»\n' +
      'Léa,Martin,50139,"The ""old""\nwing",lea@example.org,10.00«,1,1.5,2,0»\n' +
      'Ivo,Kos,50142,,ivo@example.org,-«,,0,0,0»\n' +
      'Noé,Petit,0042,,noe@example.org,7.25«,2,1,2,0»\n',
  },
  Canvas: {
    ...UTF_8,
    delimiter: ',',
    language: 'en',
    text:
      'Student,ID,SIS User ID,SIS Login ID,Section,Essay (311),Current Score«,rank,points,played,failures»\r\n' +
      '    Points Possible,,,,,20.00,(read only)«,,,,»\r\n' +
      '"Martin, Léa",50139,S-811,lmartin,3B,18.00,90.00«,1,1.5,2,0»\r\n' +
      '"Roy, Zoé",50141,S-812,zroy,3B,,«,3,0.5,2,1»\r\n' +
      '"Student, Test",899,,5f0c1d7e9a2b4c6d8e0f1a3b5c7d9e1f2a4b6c8d,3B,,«,,,,»\r\n',
  },
  Brightspace: {
    ...UTF_8,
    delimiter: ',',
    language: 'en',
    text:
      'OrgDefinedId,Username,Last Name,First Name,Quiz Points Grade <Numeric MaxPoints:10>«,rank,points,played,failures»,End-of-Line Indicator\r\n' +
      '#0042,#npetit,Petit,Noé,7«,2,1,2,0»,#\r\n' +
      '#60001,#elow,Low,Eve,«,,,,»,#\r\n' +
      '#50139,#lmartin,Martin,Léa,«,1,1.5,2,0»,#\r\n',
  },
  'Pronote, with a title, short rows and no last line end': {
    ...WINDOWS,
    delimiter: ';',
    language: 'fr',
    text:
      'Liste des élèves de 3e B\r\n' +
      '\r\n' +
      'Nom;Prénom;Né(e) le;Classe;Points«;rank;points;played;failures»\r\n' +
      'MARTIN;Léa;03/04/2012;6.1;12,5«;1;1,5;2;0»\r\n' +
      ';;;;«;;;;»\r\n' +
      ' ROY ; Zoé«;;;;3;0,5;2;1»\r\n' +
      '"PETIT";"Noé";;6.1«;;2;1;2;0»',
  },
  "French Excel's Unicode text": {
    ...UTF_16,
    delimiter: '\t',
    language: 'fr',
    text:
      '\uFEFFNom\tPrénom\tRemarque«\trank\tpoints\tplayed\tfailures»\r\n' +
      'Martin\tLéa\t李 🙂«\t1\t1,5\t2\t0»\r\n' +
      'Roy\tZoé\t«\t3\t0,5\t2\t1»\r\n',
  },
  'tabs from an old Mac, with empty columns at the end': {
    ...MAC,
    delimiter: '\t',
    language: 'en',
    text:
      'Class 3B\t«\t\t\t\t»\t\t\r' +
      'Name\tID«\trank\tpoints\tplayed\tfailures»\t\t\r' +
      'Léa Martin\t50139«\t1\t1.5\t2\t0»\t\t\r' +
      'Zoé Roy\t50141«\t3\t0.5\t2\t1»\t\t\r',
  },
  'commas from a French Google Sheet': {
    ...UTF_8,
    delimiter: ',',
    language: 'fr',
    text:
      'Nom,Prénom,Note«,rank,points,played,failures»\r\n' +
      'Martin,Léa,"12,5"«,1,"1,5",2,0»\r\n' +
      'Petit,Noé,14«,2,1,2,0»',
  },
};

export const asSent = ({ text, encode }) => encode(text.replace(/«.*?»/gs, ''));
export const asGraded = ({ text, encode }) => encode(text.replace(/[«»]/g, ''));
