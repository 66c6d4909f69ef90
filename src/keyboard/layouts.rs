//! Which Latin letter a key stands for, so that W, A, S, D and the rest work on any layout.

/// The letter keys of a US keyboard, row by row, and what they type on the usual layout of other alphabets.
const PLACES: &str = "qwertyuiopasdfghjklzxcvbnm";
const LAYOUTS: [&str; 6] = [
    "йцукенгшщзфывапролдячсмить",
    // Ukrainian and Belarusian, where they differ from Russian.
    "        ў  і",
    ";ςερτυθιοπασδφγηξκλζχψωβνμ",
    "/'קראטוןםפשדגכעיחלךזסבהנמצ",
    "ضصثقفغعهخحشسيبلاتنمئءؤرﻻىة",
    "ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔㅁㄴㅇㄹㅎㅗㅓㅏㅣㅋㅌㅊㅍㅠㅜㅡ",
];

/// For a device that tells where a key is. `place` is the letter that a US keyboard has there, if any. A Latin
/// layout has every letter somewhere, so its keys stand for what they type, in lower case.
pub(crate) fn letter(typed: char, place: Option<char>) -> char {
    let typed = typed.to_lowercase().next().unwrap_or(typed);
    let is_other_alphabet = typed >= '\u{370}' && !('\u{1e00}'..'\u{2c00}').contains(&typed);
    // Greek and Hebrew layouts have punctuation on a letter key or two.
    place.filter(|&place| is_other_alphabet || usual_place(typed) == Some(place)).unwrap_or(typed)
}

/// For a terminal, which tells only what was typed: the letter that usually shares a key with this lower-case one.
pub(crate) fn latin_twin(typed: char) -> Option<char> {
    usual_place(typed).filter(|_| !typed.is_ascii())
}

fn usual_place(typed: char) -> Option<char> {
    let mut keys = LAYOUTS.iter().flat_map(|layout| layout.chars().zip(PLACES.chars()));
    keys.find(|&(there, _)| there == typed && typed != ' ').map(|(_, place)| place)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_other_alphabets_go_by_place() {
        let keys = [('Я', 'z'), ('\'', 'w'), ('ไ', 'w'), ('Z', 'y'), ('ı', 'r'), (',', 'w'), ('?', 'm'), ('€', 'e')];
        assert_eq!(String::from_iter(keys.map(|(typed, place)| letter(typed, Some(place)))), "zwwzı,?€");
        assert_eq!(letter('Ж', None), 'ж');
        assert_eq!("цфыіякςזشㅁı' ".chars().filter_map(latin_twin).collect::<String>(), "wasszrwzaa");
    }
}
