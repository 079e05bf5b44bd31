## Lines that teach, each shown once

lesson-eat = Steer to the food. Each one makes you longer.
lesson-wall = Wall ahead! Turn before you reach it.
lesson-wrap = This edge is open: you come out on the other side.
lesson-portal = A portal leads to its twin with the same letter.
lesson-item = A special item! Take it before it fades.
lesson-hazard = Marked ground drains your health.
lesson-hunger = You are starving. Eat to fill your health.
lesson-closing = The flashing floor is about to become wall.
lesson-rivals = Keep your head clear of other snakes.
lesson-tail = You are getting long. Mind your own tail.
lesson-ghost = The pale snake is a recording. It cannot touch you.
