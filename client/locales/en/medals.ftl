## The journey and its medals

journey = Journey
journey-about = { $count } stages, each with one new idea and three medals. Bronze opens the next.
journey-begin = Start here
journey-done = { $done } of { $count } stages
journey-complete = You have finished the journey!
stage-new = New
stage-locked = Locked
stage-locked-about = A medal in the stage before opens this one.
medals = Medals
medal-counts = { $gold } gold · { $silver } silver · { $bronze } bronze
medal-bronze = Bronze
medal-silver = Silver
medal-gold = Gold
no-medal = No medal
goal-score = Score { $figure } for bronze.
goal-survive = Last { $figure } for bronze.
goal-fastest = Win within { $figure } for bronze.
figure-moves = { $count } moves
figure-seconds = { $whole } s
figure-tenths = { $whole }.{ $tenths } s
your-result = Your result
not-finished = Not won
guided-medal = With the route on show, a game earns bronze at most.
next-stage = Next stage
retry-stage = Try again
