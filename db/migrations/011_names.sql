-- Names are now folded and compared by ICU's data, and searched for in ASCII. The step in C
-- (server/site/players/look_alikes.c) works out again all that is stored about them.
DELETE FROM outlines;
