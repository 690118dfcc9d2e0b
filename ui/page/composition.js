// Enter inside a pinyin input method picks a candidate; it must not submit the question.
for (const type of ["keydown", "keypress"]) {
  window.addEventListener(
    type,
    (event) => {
      // Safari ends the composition first, and marks the key only by code 229.
      if (event.isComposing || event.keyCode === 229) event.stopPropagation();
    },
    true,
  );
}
