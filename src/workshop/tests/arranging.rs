use super::*;
use crate::source::{Fix, applied};

const THREE: &str = "\
message Hello

(the first)
level Yard
hint Push
P*O

message Between

(solution rr)
P.*O (wide)

P*O.
....
message Bye
";

fn arranged(change: impl Fn(&Subject) -> Result<Vec<Fix>, String>) -> Result<String, String> {
    let head = format!("extensions\n{SCRIPT}{PUSH}\nWINCONDITIONS\nall Target on Crate\nLEVELS\n");
    let subject = Subject::of(compile(&Source::new(head.clone() + THREE))).unwrap();
    Ok(applied(subject.source.text(), &change(&subject)?)[head.len()..].to_owned())
}

#[test]
fn a_level_moves_with_its_name_and_comments_and_messages_stay() {
    let wanted = "message Hello\n\n(solution rr)\nP.*O (wide)\n\nmessage Between\n\nP*O.\n....\n\n\
                  (the first)\nlevel Yard\nhint Push\nP*O\nmessage Bye\n";
    assert_eq!(arranged(|subject| arrange::reorder(subject, 0, 2)).unwrap(), wanted);
}

#[test]
fn a_copy_has_no_name_and_a_deletion_leaves_one_blank_line() {
    let copied = THREE.replace("P*O\n\nmessage B", "P*O\n\n(the first)\nhint Push\nP*O\n\nmessage B");
    assert_eq!(arranged(|subject| arrange::copy(subject, 0)).unwrap(), copied);
    let deleted = THREE.replace("(solution rr)\nP.*O (wide)\n\n", "");
    assert_eq!(arranged(|subject| arrange::delete(subject, 1)).unwrap(), deleted);
}

#[test]
fn a_new_level_has_the_walls_and_the_player_of_the_last() {
    let subject = Subject::of(compile(&Source::new(script()))).unwrap();
    let text = applied(subject.source.text(), &emptied_after(&subject, 1).unwrap());
    assert_eq!(text, script() + "\n########\n#P.....#\n#......#\n########\n");
}
