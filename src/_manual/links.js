// The pages link to files of the repository. This leads such a link to the page's module, and
// replaces any other link to a file, and each picture, with its text and the file's path.
{
    const pages = document.currentScript.dataset.pages.split(" ");
    const text = document.currentScript.closest(".docblock");
    const pathOf = (file) => (file.startsWith("../") ? file.slice(3) : `docs/${file}`);

    for (const link of text.querySelectorAll("a[href]:not([href^='#'], [href*='://'])")) {
        const [file, anchor] = link.getAttribute("href").split("#");
        if (pages.includes(file)) {
            const module = file.replace(".md", "").replaceAll("-", "_");
            link.href = `../${module}/index.html${anchor ? `#${anchor}` : ""}`;
        } else if (!file.endsWith(".html")) {
            link.replaceWith(...link.childNodes, ` (${pathOf(file)} in the repository)`);
        }
    }
    for (const picture of text.querySelectorAll("img")) {
        const caption = document.createElement("em");
        caption.append(`${picture.alt}: see ${pathOf(picture.getAttribute("src"))} in the repository.`);
        picture.replaceWith(caption);
    }
}
