refused-blocked = That is not allowed here.
mode-hunt = Hunt
about-hunt = Three minutes with respawns. Boost to cut rivals off: a kill scores, and the crown is worth double.
mode-cup = Cup
about-cup = Rounds of many modes and maps for up to sixteen. A point for each rival outlived, and for each kill.
