//! The words of a tour's controls, and their translations.

use crate::template;

/// The words of a tour's own controls. An empty label leaves its control out.
///
/// [`Guide::labels`](super::Guide::labels) has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Labels {
    /// `Next`
    pub next: String,
    /// `Done`, which stands for Next on the last step of a tour of known length.
    pub done: String,
    /// `Back`
    pub back: String,
    /// `Skip`
    pub skip: String,
    /// `{step} of {steps}`, shown in a tour of known length.
    pub progress: String,
    /// `Tour`, which screen readers call a step that has no title.
    pub untitled: String,
    /// `Move aside`, the name of the button on a popover that has to cover its target.
    pub move_aside: String,
}

/// In the order of the fields.
type Words = [&'static str; 7];

const ENGLISH: Words = ["Next", "Done", "Back", "Skip", "{step} of {steps}", "Tour", "Move aside"];

const TRADITIONAL_CHINESE: Words =
    ["下一步", "完成", "上一步", "略過", "第 {step} 步，共 {steps} 步", "導覽", "移開"];

/// The first tag that fits wins.
const LANGUAGES: &[(&str, Words)] = &[
    ("ar", ["التالي", "تم", "السابق", "تخطي", "{step} من {steps}", "جولة", "تحريك جانبًا"]),
    (
        "de",
        [
            "Weiter",
            "Fertig",
            "Zurück",
            "Überspringen",
            "{step} von {steps}",
            "Rundgang",
            "Verschieben",
        ],
    ),
    ("en", ENGLISH),
    ("es", ["Siguiente", "Listo", "Atrás", "Omitir", "{step} de {steps}", "Recorrido", "Apartar"]),
    ("fa", ["بعدی", "پایان", "قبلی", "رد کردن", "{step} از {steps}", "راهنما", "کنار بردن"]),
    (
        "fr",
        [
            "Suivant",
            "Terminer",
            "Précédent",
            "Passer",
            "{step} sur {steps}",
            "Visite guidée",
            "Déplacer",
        ],
    ),
    (
        "it",
        ["Avanti", "Fine", "Indietro", "Salta", "{step} di {steps}", "Visita guidata", "Sposta"],
    ),
    ("ja", ["次へ", "完了", "戻る", "スキップ", "{step} / {steps}", "ツアー", "移動"]),
    ("ko", ["다음", "완료", "이전", "건너뛰기", "{step} / {steps}", "둘러보기", "옮기기"]),
    (
        "pt",
        ["Próximo", "Concluir", "Voltar", "Pular", "{step} de {steps}", "Visita guiada", "Afastar"],
    ),
    ("ru", ["Далее", "Готово", "Назад", "Пропустить", "{step} из {steps}", "Обзор", "Сдвинуть"]),
    ("tr", ["İleri", "Bitti", "Geri", "Atla", "{step} / {steps}", "Tur", "Kenara çek"]),
    ("zh-Hant", TRADITIONAL_CHINESE),
    ("zh-HK", TRADITIONAL_CHINESE),
    ("zh-MO", TRADITIONAL_CHINESE),
    ("zh-TW", TRADITIONAL_CHINESE),
    ("zh", ["下一步", "完成", "上一步", "跳过", "第 {step} 步，共 {steps} 步", "导览", "移开"]),
];

impl Labels {
    pub(super) fn in_language(tag: &str) -> Option<Self> {
        let fits = |known: &str| {
            let mut subtags = tag.split(['-', '_']);
            known
                .split('-')
                .all(|known| subtags.next().is_some_and(|s| s.eq_ignore_ascii_case(known)))
        };
        LANGUAGES.iter().find(|(known, _)| fits(known)).map(|(_, words)| Self::of(words))
    }

    pub(super) fn progress_at(&self, step: usize, steps: usize) -> String {
        let (step, steps) = (step.to_string(), steps.to_string());
        template::fill(&self.progress, [("{step}", &step), ("{steps}", &steps)])
    }

    fn of(&[next, done, back, skip, progress, untitled, move_aside]: &Words) -> Self {
        Self {
            next: next.into(),
            done: done.into(),
            back: back.into(),
            skip: skip.into(),
            progress: progress.into(),
            untitled: untitled.into(),
            move_aside: move_aside.into(),
        }
    }
}

impl Default for Labels {
    fn default() -> Self {
        Self::of(&ENGLISH)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tag_finds_its_language_whatever_its_region_and_case() {
        let skip = |tag| Labels::in_language(tag).map(|labels| labels.skip);
        for (tag, word) in [
            ("de", "Überspringen"),
            ("DE-at", "Überspringen"),
            ("pt_BR", "Pular"),
            ("zh-CN", "跳过"),
            ("zh-Hans-HK", "跳过"),
            ("zh-hant-CN", "略過"),
            ("zh-TW", "略過"),
        ] {
            assert_eq!(skip(tag).as_deref(), Some(word), "{tag}");
        }
        assert_eq!(["", "d", "del", "sw-DE"].map(skip), [None, None, None, None]);
    }

    #[test]
    fn every_language_shows_both_numbers() {
        for (tag, words) in LANGUAGES {
            let progress = Labels::of(words).progress_at(2, 7);
            assert!(progress.contains('2') && progress.contains('7'), "{tag}");
            assert!(!progress.contains('{') && !words.contains(&""), "{tag}");
        }
    }
}
