// A program for the json protocol. It plays both games, at random: make choose_move better.
//
// Each turn, one line of JSON arrives with the whole match, and the program prints its move.
// Print nothing else with println!. For notes to yourself, use eprintln!.
//
// To try it: morpion arena starter.rs level:1
use std::collections::hash_map::RandomState;
use std::hash::{BuildHasher, Hasher};
use std::io::{self, BufRead};

#[allow(dead_code)] // until choose_move uses them all
struct Match {
    legal_moves: Vec<String>, // all that you may play now, such as "e5"
    moves: Vec<String>,       // all that were played so far
    grid: Vec<String>,        // the rows from the top, with x, o, and . for an empty square
    you: char,                // your side: 'x' or 'o'
}

/// Your work goes here. It must return one of the legal moves.
fn choose_move(game: &Match) -> String {
    game.legal_moves[random_below(game.legal_moves.len())].clone()
}

/// The standard library has no random numbers, but each of its hashers starts from a new one.
fn random_below(bound: usize) -> usize {
    RandomState::new().build_hasher().finish() as usize % bound
}

// The rest reads the JSON, and you need not change it.

/// The rest of the line, from the value of the member with this name.
fn find_value<'a>(line: &'a str, name: &str) -> &'a str {
    match line.split_once(&format!("\"{name}\":")) {
        Some((_, value)) => value.trim_start(),
        None => panic!("The match has no {name}. Is the protocol json?"),
    }
}

/// Reads a list of texts, such as ["a1","b2"]. Every other piece is between quotes.
fn read_texts(line: &str, name: &str) -> Vec<String> {
    let list = find_value(line, name).split(']').next().unwrap_or("");
    let pieces = list.split('"');
    pieces.skip(1).step_by(2).map(String::from).collect()
}

fn main() -> io::Result<()> {
    for line in io::stdin().lock().lines() {
        let line = line?;
        let game = Match {
            legal_moves: read_texts(&line, "legal_moves"),
            moves: read_texts(&line, "moves"),
            grid: read_texts(&line, "grid"),
            you: find_value(&line, "you").chars().nth(1).unwrap_or('x'),
        };
        println!("{}", choose_move(&game));
    }
    Ok(())
}
