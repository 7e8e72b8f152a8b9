// A program for the json protocol. It plays both games, at random: make chooseMove better.
//
// Each turn, one line of JSON arrives with the whole match, and the program prints its move.
// Print nothing else to System.out. For notes to yourself, use System.err.
//
// To try it: morpion arena Starter.java level:1
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

public class Starter {
    static class Match {
        List<String> legalMoves; // all that you may play now, such as "e5"
        List<String> moves;      // all that were played so far
        List<String> grid;       // the rows from the top, with x, o, and . for an empty square
        char you;                // your side: 'x' or 'o'
    }

    static final Random RANDOM = new Random();

    /** Your work goes here. It must return one of the legal moves. */
    static String chooseMove(Match match) {
        return match.legalMoves.get(RANDOM.nextInt(match.legalMoves.size()));
    }

    // The rest reads the JSON, and you need not change it.

    /** The rest of the line, from the value of the member with this name. */
    static String findValue(String line, String name) {
        String label = "\"" + name + "\":";
        int found = line.indexOf(label);
        if (found < 0) {
            throw new IllegalArgumentException("The match has no " + name + ". Is the protocol json?");
        }
        return line.substring(found + label.length()).trim();
    }

    /** Reads a list of texts, such as ["a1","b2"]. */
    static List<String> readTexts(String line, String name) {
        String value = findValue(line, name);
        String[] pieces = value.substring(0, value.indexOf(']')).split("\"");
        List<String> texts = new ArrayList<>();
        for (int i = 1; i < pieces.length; i += 2) { // every other piece is between quotes
            texts.add(pieces[i]);
        }
        return texts;
    }

    public static void main(String[] arguments) throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            Match match = new Match();
            match.legalMoves = readTexts(line, "legal_moves");
            match.moves = readTexts(line, "moves");
            match.grid = readTexts(line, "grid");
            match.you = findValue(line, "you").charAt(1);
            System.out.println(chooseMove(match));
        }
    }
}
