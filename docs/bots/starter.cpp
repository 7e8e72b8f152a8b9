// A program for the json protocol. It plays both games, at random: make choose_move better.
//
// Each turn, one line of JSON arrives with the whole match, and the program prints its move.
// Print nothing else to std::cout. For notes to yourself, use std::cerr.
//
// To try it: morpion arena starter.cpp level:1
#include <cstdlib>
#include <ctime>
#include <iostream>
#include <stdexcept>
#include <string>
#include <vector>

struct Match {
    std::vector<std::string> legal_moves; // all that you may play now, such as "e5"
    std::vector<std::string> moves;       // all that were played so far
    std::vector<std::string> grid;        // the rows from the top, with x, o, and . if empty
    char you;                             // your side: 'x' or 'o'
};

// Your work goes here. It must return one of the legal moves.
static std::string choose_move(const Match &match) {
    return match.legal_moves[std::rand() % match.legal_moves.size()];
}

// The rest reads the JSON, and you need not change it.

// Where the value of the member with this name begins.
static std::size_t find_value(const std::string &line, const std::string &name) {
    const std::string label = '"' + name + "\":";
    const std::size_t found = line.find(label);
    if (found == std::string::npos)
        throw std::runtime_error("The match has no " + name + ". Is the protocol json?");
    return found + label.size();
}

// Reads a list of texts, such as ["a1","b2"].
static std::vector<std::string> read_texts(const std::string &line, const std::string &name) {
    std::vector<std::string> texts;
    std::size_t at = find_value(line, name);
    const std::size_t end = line.find(']', at);
    while ((at = line.find('"', at)) < end) {
        const std::size_t closing = line.find('"', at + 1);
        texts.push_back(line.substr(at + 1, closing - at - 1));
        at = closing + 1;
    }
    return texts;
}

int main() {
    std::timespec now;
    std::timespec_get(&now, TIME_UTC);
    std::srand(now.tv_nsec);

    for (std::string line; std::getline(std::cin, line);) {
        Match match;
        match.legal_moves = read_texts(line, "legal_moves");
        match.moves = read_texts(line, "moves");
        match.grid = read_texts(line, "grid");
        match.you = line[line.find_first_of("xo", find_value(line, "you"))];
        // Without std::endl the move would wait in a buffer, and your time would run out.
        std::cout << choose_move(match) << std::endl;
    }
}
