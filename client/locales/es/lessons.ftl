## Lines that teach, each shown once

lesson-eat = Ve hacia la comida. Cada una te alarga.
lesson-wall = ¡Pared delante! Gira antes de llegar.
lesson-wrap = Este borde está abierto: sales por el otro lado.
lesson-portal = Un portal lleva a su gemelo con la misma letra.
lesson-item = ¡Un objeto especial! Tómalo antes de que se vaya.
lesson-hazard = El suelo marcado te quita salud.
lesson-hunger = Tienes hambre. Come para recuperar la salud.
lesson-closing = El suelo que parpadea va a volverse pared.
lesson-rivals = No choques de cabeza con otras serpientes.
lesson-tail = Ya eres larga. Cuidado con tu propia cola.
lesson-ghost = La serpiente pálida es una grabación. No puede tocarte.
