try {
  const { default: start } = await import('./task-board.js');
  await start();
} catch (error) {
  document.querySelector('#trouble').textContent = `The board could not be loaded (${error.message}). Try reloading the page.`;
  for (const control of document.querySelectorAll('header :is(input, button)')) control.disabled = true;
}
