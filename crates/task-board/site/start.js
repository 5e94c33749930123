try {
  const { default: start } = await import(document.querySelector('script[data-module]').dataset.module);
  await start();
} catch (error) {
  document.querySelector('#trouble').textContent = `This page could not be loaded (${error.message}). Try reloading it.`;
  for (const control of document.querySelectorAll('header :is(input, button)')) control.disabled = true;
}
