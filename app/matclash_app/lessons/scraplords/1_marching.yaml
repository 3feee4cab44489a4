format: 1
title: Onto the board
idea: A turn has three actions. One puts a character on a gate of yours, moves a character one tile, or draws a card.
moral: A turn is a free draw and three actions. You win by gathering eight bounties, and the next lessons show how.
game: scraplords
setup: {first: 0, hands: [[rivet_rat], [patch, bolts]], draws: [[bolts], [patch]]}
moves:
  - play: rivet_rat
    say: Your gates are the bottom row. Choose the Rivet Rat in your hand, to bring it onto the board.
    instead:
      draw: A card can wait, and you have nobody on the board yet. Choose the Rivet Rat.
      end_turn: You still have all three actions. Choose the Rivet Rat.
  - play: d1
    say: Put it on d1, the second gate from the left.
    instead:
      "*": Any gate would do. For this lesson, take d1.
  - play: forward
    say: A new character gets free steps, as many as its coin shows. Step forward to d2.
    instead:
      stop: These steps cost no action, so use them. Step to d2.
      "*": Their gates are at the top, so head that way. Step to d2.
  - play: forward
    say: One more free step. Go on to d3.
    instead:
      stop: This step is free too. Go on to d3.
      "*": Keep heading for their gates. Step to d3.
  - play: d3
    say: All that took one action. For your second, choose the Rat on the board.
    instead:
      draw: You can draw with your last action. First choose the Rat on d3.
      end_turn: Unused actions are lost, and you have two. Choose the Rat on d3.
  - play: forward
    say: Move it forward to d4.
    instead:
      recall: That would take it back into your hand. Move it to d4.
      "*": That brings it no nearer to their gates. Move it to d4.
  - play: draw
    say: One action is left. Draw a card with it.
    instead:
      d4: You could march on, but the Rat is frail and alone. Try a draw.
      end_turn: The action would be lost. Draw a card with it.
expect: {board: {d4: {card: rivet_rat}}, hand: [bolts]}
