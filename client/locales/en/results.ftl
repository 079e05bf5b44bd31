## The end

game-over = Game over
you-win = You win!
draw = A draw
wins-game = { $name } wins!
wins-round = { $name } takes the round
rounds-won =
    { $count ->
        [one] { $count } round
       *[other] { $count } rounds
    }
points =
    { $count ->
        [one] { $count } point
       *[other] { $count } points
    }
par-explained = Par (fewest moves)
new-best = New best!
not-saved = Your result is not saved yet: the server cannot save just now.
saved-again = Scores are being saved again.
will-not-rank = This game will not rank: { $reason }.
did-not-rank = Not ranked: { $reason }.
unranked-changed = its settings are not the mode's own
unranked-assisted = a bot steered for you
unranked-company = this mode ranks only when played alone
unranked-few-rivals = too few rivals
unranked-helped = you had help with this deal
unranked-unknown = the server's rules leave it out
play-again = Play again
your-score = Your score
more-players = and { $count } more
rematch = Rematch
to-lobby = Change the game
