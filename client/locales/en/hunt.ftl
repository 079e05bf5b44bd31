## Boost, kills and the crown

boost = Boost
key-Space = Space
boost-key = Hold { $keys } to boost
boost-pad = Hold a shoulder button to boost
boost-touch = Hold a second finger down to boost
boost-button = Hold the double arrow to boost
footer-pause-p = P pauses
stat-time = Time
death-shut-in = { $by } shut you in
feed-shut-in = { $by } shut { $name } in
legend-prey = You win head-on
legend-threat = You lose head-on
legend-crown = Worth { $points } more
