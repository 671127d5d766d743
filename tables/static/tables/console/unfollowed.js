// Draws the dealer's action panel at a table whose hands are not followed.

/** Draw the panel. */
export function drawUnfollowed() {
  return [];
}
